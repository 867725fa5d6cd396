package dev.kiri.cli.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.kiri.catalog.SearchEntry;
import dev.kiri.contracts.text.Printable;
import dev.kiri.graph.search.Hit;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** The answers to a search, best first. */
public record HitReport(List<Hit> hits) {
  private static final int WIDEST_DESCRIPTION = 70;

  public ArrayNode toJson() {
    ArrayNode json = JsonNodeFactory.instance.arrayNode();
    for (Hit hit : hits) {
      SearchEntry.Subject found = hit.subject();
      json.addObject()
          .put("kind", found.kind())
          .put("id", found.id())
          .put("urn", found.urn())
          .put("description", found.description())
          .put("classification", found.classification())
          .put("is_pii", found.pii())
          .put("layer", found.layer())
          .put("domain", found.domain())
          .put("score", hit.score());
    }
    return json;
  }

  public void writeText(Writer out) throws IOException {
    if (hits.isEmpty()) {
      return;
    }
    TextTable table = new TextTable();
    table.add("KIND", "NAME", "CLASS", "PII", "DESCRIPTION");
    for (Hit hit : hits) {
      SearchEntry.Subject found = hit.subject();
      String opening = found.description().strip().lines().findFirst().orElse("");
      table.add(
          found.kind(),
          found.id(),
          found.classification(),
          found.pii() ? "yes" : null,
          Printable.cut(opening, WIDEST_DESCRIPTION));
    }
    table.writeTo(out);
  }
}
