package dev.kiri.sandbox.sequences;

import dev.kiri.sandbox.fixture.JsonText;
import dev.kiri.sandbox.fixture.LiveCatalog;
import dev.kiri.sandbox.sequences.Sources.Topic;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Spells {@link Sources} as {@code kiri.yml} and contracts. */
record SourceFiles(Sources sources, LiveCatalog catalog) {
  Map<String, String> byPath() {
    Map<String, String> files = new TreeMap<>(Map.of("kiri.yml", settings()));
    sources.contracts().forEach(id -> files.put("contracts/" + id + ".yaml", contract(id)));
    return files;
  }

  /** One table at a time, so that a seed always gives the same order of requests. */
  private String settings() {
    return """
        name: shop
        targets:
          test:
            catalog: %s
            schema: shop
            concurrency: 1
        """.formatted(catalog.name())
        + catalog.targetKeys().indent(4)
        + line("    manage: [%s]", sources.setting(Topic.MANAGE))
        + line("    exclude: [\"*.*.%s*\"]", sources.setting(Topic.EXCLUDE))
        + line("    inherited_tags: %s", sources.setting(Topic.INHERITED_TAGS))
        + line("classifications: [%s]", sources.setting(Topic.CLASS_ORDER))
        + line("tag_keys: {classification: %s}", sources.setting(Topic.CLASS_KEY))
        + line("domains: {sales: {default_classification: %s}}", sources.setting(Topic.CLASS));
  }

  private String contract(String id) {
    StringBuilder text = new StringBuilder("""
        apiVersion: v3.1.0
        kind: DataContract
        id: %s
        version: %s
        status: active
        domain: sales
        schema:
        """.formatted(id, sources.get(id, "", Topic.VERSION)));
    text.append(element(id, "").indent(2)).append("    properties:\n");
    sources.columns(id).forEach(column -> text.append(element(id, column).indent(6)));
    return text.toString();
  }

  private String element(String contract, String column) {
    Function<Topic, @Nullable String> stated = topic -> sources.get(contract, column, topic);
    String description = stated.apply(Topic.DESCRIPTION);
    String upstream = stated.apply(Topic.UPSTREAM);
    String pii = stated.apply(Topic.PII);
    String tags = line("    - mask:%s", stated.apply(Topic.MASK))
        + line("    - tier:%s", stated.apply(Topic.TIER));
    String custom = property("kiri.layer", column.isEmpty() ? Sources.layerOf(contract) : null)
        + property("kiri.target_schema", stated.apply(Topic.SCHEMA))
        + property("kiri.classification", stated.apply(Topic.CLASS))
        + property("kiri.principal", stated.apply(Topic.PRINCIPAL))
        + property("true".equals(pii) ? "pii" : "kiri.pii.categories", pii)
        + property(
            column.isEmpty() ? "kiri.lineage.upstream" : "kiri.lineage.from_columns",
            upstream == null ? null : sources.urn(upstream) + (column.isEmpty() ? "" : "#id"));
    return line("- name: %s", stated.apply(Topic.NAME))
        + (column.isEmpty() ? "" : "  physicalType: string\n")
        + line("  description: %s", description == null ? null : JsonText.quote(description))
        + (tags.isEmpty() ? "" : "  tags:\n" + tags)
        + (custom.isEmpty() ? "" : "  customProperties:\n" + custom);
  }

  private static String property(String name, @Nullable String value) {
    return line("    - {property: " + name + ", value: \"%s\"}", value);
  }

  private static String line(String pattern, @Nullable String value) {
    return value == null ? "" : pattern.replace("%s", value) + "\n";
  }
}
