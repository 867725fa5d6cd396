package dev.kiri.cli.report;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.naming.Urns;
import dev.kiri.contracts.text.Printable;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Assets for people. */
public final class AssetText {
  private AssetText() {}

  public static void writeList(Stream<AssetDetails> assets, Writer out) throws IOException {
    TextTable list = new TextTable("URN", "DOMAIN", "CLASS", "PII", "COLUMNS", "OWNER");
    assets.forEachOrdered(asset -> list.add(
        asset.urn(),
        asset.domain(),
        asset.annotations().classification(),
        asset.annotations().isPii() ? "yes" : null,
        String.valueOf(asset.columns().size()),
        asset.owner()));
    list.writeUnlessEmpty(out);
  }

  public static void writeAsset(AssetDetails asset, Writer out) throws IOException {
    TextTable facts = new TextTable("URN", asset.urn());
    addFact(facts, "Source", asset.source().toString());
    addFact(facts, "Contract", asset.contract());
    addFact(facts, "Version", asset.contractVersion());
    addFact(facts, "Domain", asset.domain());
    addFact(facts, "Owner", asset.owner());
    addFact(facts, "Principal", asset.principal());
    addAnnotations(facts, asset.annotations());
    facts.writeTo(out);
    TextTable columns = new TextTable("COLUMN", "TYPE", "CLASS", "PII", "REVIEW", "DESCRIPTION");
    for (AssetDetails.ColumnDetails column : asset.columns()) {
      String description = column.annotations().description();
      columns.add(
          column.name(),
          typeOf(column),
          column.annotations().classification(),
          piiOf(column.annotations()),
          column.reviewState(),
          description == null ? null : Printable.cut(description, 60));
    }
    out.write(asset.columns().isEmpty() ? "" : "\n");
    columns.writeUnlessEmpty(out);
  }

  public static void writeColumn(String assetUrn, AssetDetails.ColumnDetails column, Writer out)
      throws IOException {
    TextTable facts = new TextTable("URN", Urns.ofColumn(assetUrn, column.name()));
    addFact(facts, "Source", column.source().toString());
    addFact(facts, "Type", typeOf(column));
    addFact(facts, "Review", column.reviewState());
    addAnnotations(facts, column.annotations());
    facts.writeTo(out);
  }

  private static void addAnnotations(TextTable facts, AssetDetails.Annotations annotations) {
    String tags = annotations.tags().entrySet().stream()
        .map(tag -> tag.getKey() + (tag.getValue().isEmpty() ? "" : "=" + tag.getValue()))
        .collect(joining(" "));
    addFact(facts, "Class", annotations.classification());
    addFact(facts, "PII", piiOf(annotations));
    addFact(facts, "Tags", tags);
    addFact(facts, "Upstream", String.join("\n", annotations.upstream()));
    addFact(facts, "Description", annotations.comment());
  }

  private static void addFact(TextTable facts, String label, @Nullable String value) {
    List<String> lines =
        requireNonNullElse(value, "").lines().filter(line -> !line.isBlank()).toList();
    for (int index = 0; index < lines.size(); index++) {
      facts.add(index == 0 ? label : "", lines.get(index));
    }
  }

  private static @Nullable String typeOf(AssetDetails.ColumnDetails column) {
    return column.physicalType() == null ? column.logicalType() : column.physicalType();
  }

  private static @Nullable String piiOf(AssetDetails.Annotations annotations) {
    List<String> categories = annotations.piiCategories();
    return !annotations.isPii()
        ? null
        : categories.isEmpty() ? "yes" : String.join(",", categories);
  }
}
