package dev.kiri.cli.report;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Column;
import dev.kiri.contracts.Description;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.Pii;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Tag;
import dev.kiri.contracts.naming.Edge;
import dev.kiri.contracts.naming.Urns;
import dev.kiri.contracts.text.Printable;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Assets for people. */
public final class AssetText {
  private AssetText() {}

  public static TextTable emptyList() {
    TextTable list = new TextTable();
    list.add("URN", "DOMAIN", "CLASS", "PII", "COLUMNS", "OWNER");
    return list;
  }

  public static void addTo(TextTable list, String urn, Asset asset) {
    list.add(
        urn,
        asset.header().domain(),
        AssetJson.valueOf(asset.classification()),
        asset.pii() == null ? null : "yes",
        String.valueOf(asset.columns().size()),
        AssetJson.valueOf(asset.owner()));
  }

  public static void writeAsset(String urn, Asset asset, List<Edge> edges, Writer out)
      throws IOException {
    TextTable facts = new TextTable();
    addFact(facts, "URN", urn);
    addFact(facts, "Source", asset.header().at().toString());
    addFact(facts, "Contract", AssetJson.valueOf(asset.contractId()));
    addFact(facts, "Version", AssetJson.valueOf(asset.contractVersion()));
    addFact(facts, "Domain", asset.header().domain());
    addFact(facts, "Owner", AssetJson.valueOf(asset.owner()));
    addFact(facts, "Principal", AssetJson.valueOf(asset.principal()));
    addGovernance(
        facts,
        asset.description(),
        asset.classification(),
        asset.pii(),
        asset.tags(),
        AssetJson.upstreamOf(null, edges));
    facts.writeTo(out);
    if (asset.columns().isEmpty()) {
      return;
    }
    TextTable columns = new TextTable();
    columns.add("COLUMN", "TYPE", "CLASS", "PII", "REVIEW", "DESCRIPTION");
    for (Column column : asset.columns()) {
      columns.add(
          column.name(),
          typeOf(column),
          AssetJson.valueOf(column.classification()),
          describe(column.pii()),
          AssetJson.valueOf(column.reviewState()),
          column.description() == null
              ? null
              : Printable.cut(column.description().text(), 60));
    }
    out.write("\n");
    columns.writeTo(out);
  }

  public static void writeColumn(
      String assetUrn, Location file, Column column, List<Edge> edges, Writer out)
      throws IOException {
    TextTable facts = new TextTable();
    addFact(facts, "URN", Urns.ofColumn(assetUrn, column.name()));
    addFact(facts, "Source", file.atLine(column.line()).toString());
    addFact(facts, "Type", typeOf(column));
    addFact(facts, "Review", AssetJson.valueOf(column.reviewState()));
    addGovernance(
        facts,
        column.description(),
        column.classification(),
        column.pii(),
        column.tags(),
        AssetJson.upstreamOf(column.name(), edges));
    facts.writeTo(out);
  }

  private static void addGovernance(
      TextTable facts,
      @Nullable Description description,
      @Nullable Stated classification,
      @Nullable Pii pii,
      List<Tag> tags,
      List<String> upstream) {
    addFact(facts, "Class", AssetJson.valueOf(classification));
    addFact(facts, "PII", describe(pii));
    addFact(
        facts,
        "Tags",
        tags.stream()
            .map(tag -> tag.key() + (tag.value().isEmpty() ? "" : "=" + tag.value()))
            .collect(joining(" ")));
    addFact(facts, "Upstream", String.join("\n", upstream));
    addFact(facts, "Description", description == null ? null : description.comment());
  }

  private static void addFact(TextTable facts, String label, @Nullable String value) {
    List<String> lines =
        requireNonNullElse(value, "").lines().filter(line -> !line.isBlank()).toList();
    for (int index = 0; index < lines.size(); index++) {
      facts.add(index == 0 ? label : "", lines.get(index));
    }
  }

  private static @Nullable String typeOf(Column column) {
    return column.physicalType() == null ? column.logicalType() : column.physicalType();
  }

  private static @Nullable String describe(@Nullable Pii pii) {
    if (pii == null) {
      return null;
    }
    return pii.categories().isEmpty() ? "yes" : String.join(",", pii.categories());
  }
}
