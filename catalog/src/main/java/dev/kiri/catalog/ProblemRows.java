package dev.kiri.catalog;

import static dev.kiri.catalog.schema.Tables.ASSET;
import static dev.kiri.catalog.schema.Tables.PROBLEM;

import dev.kiri.contracts.Location;
import dev.kiri.contracts.Problem;
import java.util.List;
import org.jooq.Condition;
import org.jooq.DSLContext;

/** The stored problems. */
final class ProblemRows {
  private ProblemRows() {}

  /** The origin is the file that they go away with. */
  static void add(DSLContext sql, String origin, boolean betweenFiles, List<Problem> problems) {
    if (problems.isEmpty()) {
      return;
    }
    Batch rows = Batch.insertInto(sql, PROBLEM);
    problems.forEach(problem -> rows.add(
        origin,
        betweenFiles,
        problem.severity().name(),
        problem.at().file(),
        problem.at().line(),
        problem.cause(),
        problem.fix()));
    rows.run();
  }

  static void clearThoseBetweenFiles(DSLContext sql, Condition assets) {
    sql.deleteFrom(PROBLEM)
        .where(
            PROBLEM.BETWEEN_FILES.isTrue(),
            PROBLEM.ORIGIN.in(sql.select(ASSET.FILE).from(ASSET).where(assets)))
        .execute();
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
