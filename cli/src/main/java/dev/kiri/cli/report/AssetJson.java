package dev.kiri.cli.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.contracts.Asset;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.Column;
import dev.kiri.contracts.Description;
import dev.kiri.contracts.Pii;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Tag;
import dev.kiri.contracts.naming.Edge;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.Urns;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An asset for programs. */
public final class AssetJson {
  private AssetJson() {}

  public static ObjectNode of(String urn, Asset asset, List<Edge> edges) {
    AssetHeader header = asset.header();
    ObjectNode json = Json.object()
        .put("urn", urn)
        .put("name", header.name())
        .put("logical_name", header.logicalName())
        .put("kind", Names.fold(header.kind().name()))
        .put("layer", header.layer() == null ? null : header.layer().label())
        .put("domain", header.domain())
        .put("contract", valueOf(asset.contractId()))
        .put("contract_version", valueOf(asset.contractVersion()))
        .put("draft", header.status() == AssetHeader.Status.PLANNED)
        .put("owner", valueOf(asset.owner()))
        .put("principal", valueOf(asset.principal()))
        .put("source", header.at().toString());
    putGovernance(json, asset.description(), asset.classification(), asset.pii(), asset.tags());
    upstreamOf(null, edges).forEach(json.putArray("upstream")::add);
    ArrayNode columns = json.putArray("columns");
    for (Column column : asset.columns()) {
      ObjectNode entry = columns
          .addObject()
          .put("name", column.name())
          .put("logical_name", column.logicalName())
          .put("physical_type", column.physicalType())
          .put("logical_type", column.logicalType())
          .put("primary_key", column.primaryKey())
          .put("review_state", valueOf(column.reviewState()));
      putGovernance(
          entry, column.description(), column.classification(), column.pii(), column.tags());
      upstreamOf(column.name(), edges).forEach(entry.putArray("upstream")::add);
    }
    return json;
  }

  static @Nullable String valueOf(@Nullable Stated stated) {
    return stated == null ? null : stated.value();
  }

  /** The URNs that feed a column or, given null, the asset. */
  static List<String> upstreamOf(@Nullable String column, List<Edge> edges) {
    return edges.stream()
        .filter(edge -> Objects.equals(edge.column(), column))
        .map(edge -> Urns.ofColumn(edge.upstream().urn(), edge.upstreamColumn()))
        .toList();
  }

  private static void putGovernance(
      ObjectNode json,
      @Nullable Description description,
      @Nullable Stated classification,
      @Nullable Pii pii,
      List<Tag> tags) {
    json.put("classification", valueOf(classification)).put("is_pii", pii != null);
    ArrayNode categories = json.putArray("pii_categories");
    if (pii != null) {
      pii.categories().forEach(categories::add);
    }
    ObjectNode translations = json.put(
            "description", description == null ? null : description.text())
        .putObject("translations");
    if (description != null) {
      description.translations().forEach(translations::put);
    }
    ObjectNode byKey = json.putObject("tags");
    tags.forEach(tag -> byKey.put(tag.key(), tag.value()));
  }
}
