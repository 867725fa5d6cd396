package dev.kiri.cli.mcp;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.cli.report.Json;
import dev.kiri.graph.Dataset;
import dev.kiri.graph.DriftState;
import dev.kiri.graph.Estate;
import dev.kiri.planner.Finding;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The findings of verifies, with what they did not look at. */
final class DriftAnswer {
  private DriftAnswer() {}

  /** Of a table, or one of its columns. */
  static ObjectNode of(Dataset dataset, @Nullable String column) {
    DriftState drift = dataset.drift();
    ObjectNode json = Json.object()
        .put("drifts", drift.drifts(column))
        .put("complete", drift.isComplete(column))
        .put("verified", drift.coverage(column))
        .put("as_of", Objects.toString(drift.last().asOf(), null));
    addFindings(dataset.id(), drift.findings(column), json);
    return json;
  }

  static ObjectNode ofAll(Estate estate) {
    List<Dataset> tables = estate.datasets().stream().filter(Dataset::canDrift).toList();
    List<Dataset> unverified =
        tables.stream().filter(table -> !table.drift().isComplete(null)).toList();
    boolean strayUnread = estate.strayFindings().values().stream()
        .flatMap(List::stream)
        .anyMatch(finding -> finding.kind() == Finding.Kind.UNREADABLE);
    // The count outlives a cut of the list.
    ObjectNode json = Json.object()
        .put("complete", unverified.isEmpty() && !strayUnread)
        .put("not_verified_count", unverified.size());
    json.putObject("summary");
    json.putArray("findings");
    tables.forEach(table -> addFindings(table.id(), table.findings(), json));
    estate.strayFindings().forEach((name, findings) -> addFindings(name, findings, json));
    ArrayNode gaps = json.putArray("not_verified");
    unverified.forEach(table ->
        gaps.addObject().put("table", table.id()).put("verified", table.drift().coverage(null)));
    return json;
  }

  private static void addFindings(String table, List<Finding> findings, ObjectNode json) {
    ObjectNode summary = json.withObjectProperty("summary");
    ArrayNode list = json.withArrayProperty("findings");
    for (Finding finding : findings) {
      String kind = finding.kind().label();
      summary.put(kind, summary.path(kind).asInt() + 1);
      list.addObject()
          .put("kind", kind)
          .put("table", table)
          .put("column", finding.column())
          .put("field", finding.field())
          .put("expected", finding.expected())
          .put("actual", finding.actual())
          .put("reason", finding.reason())
          .put("source", Objects.toString(finding.source(), null));
    }
  }
}
