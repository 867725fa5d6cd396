package dev.kiri.cli.report;

import dev.kiri.catalog.SearchEntry;
import dev.kiri.contracts.text.Printable;
import dev.kiri.graph.search.Hit;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** The answers to a search, best first. */
public record HitReport(List<Hit> hits) {
  private static final int WIDEST_DESCRIPTION = 70;

  public void writeText(Writer out) throws IOException {
    TextTable table = new TextTable("KIND", "NAME", "CLASS", "PII", "DESCRIPTION");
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
    table.writeUnlessEmpty(out);
  }
}
