package dev.kiri.graph.neo4j;

import java.util.List;
import java.util.Map;
import org.neo4j.driver.Record;
import org.neo4j.driver.Session;

/**
 * Runs Cypher for one export. Users' text travels only as parameters.
 *
 * @param mark the export's entry in the list {@code kiri_exports}, given to Cypher as {@code $mark}
 */
record Statements(Session session, String mark) {
  private static final int BATCH = 5_000;

  /** In a write transaction, so that a cluster answers from its leader. */
  List<Record> run(String cypher) {
    return session.executeWrite(
        transaction -> transaction.run(cypher, Map.of("mark", mark)).list());
  }

  /**
   * Runs the statement for each {@code row}, a batch at a time, and counts the nodes it deletes.
   */
  int forEachRow(List<Map<String, Object>> rows, String cypher) {
    int deleted = 0;
    for (int start = 0; start < rows.size(); start += BATCH) {
      Map<String, Object> parameters =
          Map.of("mark", mark, "rows", rows.subList(start, Math.min(start + BATCH, rows.size())));
      deleted += session.executeWrite(transaction -> transaction
          .run("UNWIND $rows AS row\n" + cypher, parameters)
          .consume()
          .counters()
          .nodesDeleted());
    }
    return deleted;
  }
}
