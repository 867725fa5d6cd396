package dev.kiri.cli.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.catalog.ColumnCoverage;
import dev.kiri.catalog.ImportReport;
import dev.kiri.cli.io.Console;
import dev.kiri.contracts.Problem;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.text.Printable;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an import found, for people and for programs. */
public final class ImportSummary {
  private ImportSummary() {}

  public static void print(
      ImportReport report, int assets, ColumnCoverage coverage, Console console) {
    ProblemText.print(report.problems(), console);
    console.say("Imported %s: %s read, %s unchanged, %s forgotten."
        .formatted(
            Printable.count(assets, "asset"),
            Printable.count(report.read(), "file"),
            report.unchanged(),
            report.forgotten()));
    console.say("Coverage of %s: %s classified, %s described, %s approved."
        .formatted(
            Printable.count(coverage.columns(), "column"),
            share(coverage.classified(), coverage),
            share(coverage.described(), coverage),
            share(coverage.approved(), coverage)));
  }

  /** The coverage is null if the import failed. */
  public static void writeJson(
      List<Problem> problems, @Nullable ColumnCoverage coverage, Writer out) throws IOException {
    ObjectNode summary = Json.object().putPOJO("coverage", coverage);
    ArrayNode listed = summary.putArray("problems");
    problems.forEach(problem -> listed
        .addObject()
        .put("severity", Names.fold(problem.severity().name()))
        .put("file", problem.at().file())
        .put("line", problem.at().line())
        .put("cause", problem.cause())
        .put("fix", problem.fix()));
    Json.write(out, json -> json.writeTree(summary));
  }

  /** Rounded down, so that 100% means all. */
  private static String share(long count, ColumnCoverage coverage) {
    return coverage.columns() == 0
        ? "0"
        : "%s (%s%%)".formatted(count, count * 100 / coverage.columns());
  }
}
