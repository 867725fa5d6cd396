package dev.kiri.catalog;

import static dev.kiri.catalog.schema.Tables.PROBLEM;

import dev.kiri.contracts.Location;
import dev.kiri.contracts.Problem;
import java.util.List;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;

/** The stored problems. */
final class ProblemRows {
  private ProblemRows() {}

  /** The origin is the file being read, or null for problems between files. */
  static void add(DSLContext sql, @Nullable String origin, List<Problem> problems) {
    if (problems.isEmpty()) {
      return;
    }
    Batch rows = Batch.insertInto(sql, PROBLEM);
    problems.forEach(problem -> rows.add(
        origin,
        problem.severity().name(),
        problem.at().file(),
        problem.at().line(),
        problem.cause(),
        problem.fix()));
    rows.run();
  }

  static void replaceThoseBetweenFiles(DSLContext sql, List<Problem> problems) {
    sql.deleteFrom(PROBLEM).where(PROBLEM.ORIGIN.isNull()).execute();
    add(sql, null, problems);
  }

  static List<Problem> all(DSLContext sql) {
    return sql.selectFrom(PROBLEM).stream()
        .map(row -> new Problem(
            Problem.Severity.valueOf(row.getSeverity()),
            new Location(row.getFile(), row.getLine().intValue()),
            row.getCause(),
            row.getFix()))
        .distinct()
        .sorted()
        .toList();
  }
}
