package dev.kiri.cli.report;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.kiri.contracts.Asset;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.Column;
import dev.kiri.contracts.Description;
import dev.kiri.contracts.Layer;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.Pii;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Tag;
import dev.kiri.contracts.naming.Edge;
import dev.kiri.contracts.naming.Urns;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the contracts say about an asset, as list and show give it. */
public record AssetDetails(
    String urn,
    String name,
    String logicalName,
    AssetHeader.Kind kind,
    @Nullable Layer layer,
    @Nullable String domain,
    @Nullable String contract,
    @Nullable String contractVersion,
    boolean draft,
    @Nullable String owner,
    @Nullable String principal,
    Location source,
    @JsonUnwrapped Annotations annotations,
    List<ColumnDetails> columns) {
  /** One of its columns. */
  public record ColumnDetails(
      @JsonIgnore Location source,
      String name,
      String logicalName,
      @Nullable String physicalType,
      @Nullable String logicalType,
      boolean primaryKey,
      @Nullable String reviewState,
      @JsonUnwrapped Annotations annotations) {}

  /**
   * What both assets and columns have.
   *
   * @param comment the description with its translations, as the catalog gets it
   */
  record Annotations(
      @Nullable String classification,
      boolean isPii,
      List<String> piiCategories,
      @Nullable String description,
      Map<String, String> translations,
      @JsonIgnore @Nullable String comment,
      Map<String, String> tags,
      List<String> upstream) {}

  public static AssetDetails of(String urn, Asset asset, List<Edge> edges) {
    AssetHeader header = asset.header();
    return new AssetDetails(
        urn,
        header.name(),
        header.logicalName(),
        header.kind(),
        header.layer(),
        header.domain(),
        valueOf(asset.contractId()),
        valueOf(asset.contractVersion()),
        header.status() == AssetHeader.Status.PLANNED,
        valueOf(asset.owner()),
        valueOf(asset.principal()),
        header.at(),
        annotations(
            asset.description(),
            asset.classification(),
            asset.pii(),
            asset.tags(),
            upstreamOf(null, edges)),
        asset.columns().stream().map(column -> of(asset, column, edges)).toList());
  }

  public static ColumnDetails of(Asset asset, Column column, List<Edge> edges) {
    List<String> upstream = upstreamOf(column.name(), edges);
    return new ColumnDetails(
        asset.header().at().atLine(column.line()),
        column.name(),
        column.logicalName(),
        column.physicalType(),
        column.logicalType(),
        column.primaryKey(),
        valueOf(column.reviewState()),
        annotations(
            column.description(), column.classification(), column.pii(), column.tags(), upstream));
  }

  private static Annotations annotations(
      @Nullable Description description,
      @Nullable Stated classification,
      @Nullable Pii pii,
      List<Tag> tags,
      List<String> upstream) {
    Map<String, String> byKey = new LinkedHashMap<>();
    tags.forEach(tag -> byKey.put(tag.key(), tag.value()));
    return new Annotations(
        valueOf(classification),
        pii != null,
        pii == null ? List.of() : pii.categories(),
        description == null ? null : description.text(),
        description == null ? Map.of() : description.translations(),
        description == null ? null : description.comment(),
        byKey,
        upstream);
  }

  /** The URNs that feed a column or, given null, the asset. */
  private static List<String> upstreamOf(@Nullable String column, List<Edge> edges) {
    return edges.stream()
        .filter(edge -> Objects.equals(edge.column(), column))
        .map(edge -> Urns.ofColumn(edge.upstream().urn(), edge.upstreamColumn()))
        .toList();
  }

  private static @Nullable String valueOf(@Nullable Stated stated) {
    return stated == null ? null : stated.value();
  }
}
