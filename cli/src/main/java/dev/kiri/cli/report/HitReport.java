package dev.kiri.cli.report;

import dev.kiri.graph.search.Hit;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** The answers to a search, best first. */
public final class HitReport {
  private static final int WIDEST_DESCRIPTION = 70;

  private HitReport() {}

  public static void writeJson(List<Hit> hits, Writer out) throws IOException {
    Json.write(out, json -> {
      json.writeStartArray();
      for (Hit hit : hits) {
        json.writeTree(Json.object()
            .put("kind", hit.kind())
            .put("id", hit.id())
            .put("urn", hit.urn())
            .put("description", hit.description())
            .put("classification", hit.classification())
            .put("is_pii", hit.pii())
            .put("layer", hit.layer())
            .put("domain", hit.domain())
            .put("score", hit.score()));
      }
      json.writeEndArray();
    });
  }

  public static void writeText(List<Hit> hits, Writer out) throws IOException {
    if (hits.isEmpty()) {
      return;
    }
    TextTable table = new TextTable();
    table.add("KIND", "NAME", "CLASS", "PII", "DESCRIPTION");
    hits.forEach(hit -> table.add(
        hit.kind(),
        hit.id(),
        hit.classification(),
        hit.pii() ? "yes" : null,
        opening(hit.description())));
    table.writeTo(out);
  }

  private static String opening(String description) {
    String line = description.strip().lines().findFirst().orElse("");
    return line.codePointCount(0, line.length()) <= WIDEST_DESCRIPTION
        ? line
        : line.substring(0, line.offsetByCodePoints(0, WIDEST_DESCRIPTION - 3)) + "...";
  }
}
