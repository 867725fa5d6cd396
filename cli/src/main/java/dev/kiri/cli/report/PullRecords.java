package dev.kiri.cli.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.catalog.ObservedRow;
import dev.kiri.catalog.StoredObservations;
import dev.kiri.planner.observed.CoverageGap;
import dev.kiri.planner.observed.ObservationKind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;

/** What a pull read, as NDJSON: one item a line, then what it could not read. */
public final class PullRecords {
  private PullRecords() {}

  public static void write(PullReport report, StoredObservations state, Writer out)
      throws IOException {
    for (ObservationKind source : ObservationKind.values()) {
      state.forEachRow(source, row -> {
        if (report.pull().read().contains(row.item())) {
          writeLine(toJson(row), out);
        }
      });
    }
    for (CoverageGap gap : report.pull().unread()) {
      out.write(toJson(gap).put("not_read", true) + "\n");
    }
  }

  static ObjectNode toJson(CoverageGap gap) {
    return Json.object()
        .put("source", gap.source().label())
        .put("id", gap.place().toString())
        .put("reason", gap.reason());
  }

  private static ObjectNode toJson(ObservedRow row) {
    ObjectNode fields = (ObjectNode) Json.tree(row.observed());
    return Json.object()
        .put("source", row.item().source().label())
        .put("id", row.item().id())
        .put("content_hash", row.hash())
        .setAll(fields);
  }

  private static void writeLine(ObjectNode line, Writer out) {
    try {
      out.write(line + "\n");
    } catch (IOException failure) {
      throw new UncheckedIOException("cannot write the pull's output", failure);
    }
  }
}
