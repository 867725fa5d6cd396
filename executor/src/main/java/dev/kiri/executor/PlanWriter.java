package dev.kiri.executor;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.TableName;
import dev.kiri.contracts.naming.Urns;
import dev.kiri.planner.Call;
import dev.kiri.planner.Change;
import dev.kiri.planner.TablePlan;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes plans and receipts as NDJSON, one call a line. Each says what its run was aimed at, and
 * which of these flags it had.
 */
public record PlanWriter(
    String target, String host, boolean offline, boolean prune, boolean noLineage) {
  public static final int PLAN_VERSION = 1;

  public String linesOf(TablePlan plan) {
    return plan.calls().stream()
        .map(call -> toRecord(plan.table(), plan.sourceUrn(), call) + "\n")
        .collect(joining());
  }

  public String linesOf(TableReceipt receipt) {
    return receipt.outcomes().stream()
        .map(outcome -> toRecord(receipt.table(), receipt.sourceUrn(), outcome.call())
                .put("status", Names.fold(outcome.status().name()))
                .put("error", outcome.error())
            + "\n")
        .collect(joining());
  }

  private ObjectNode toRecord(TableName table, @Nullable String assetUrn, Call call) {
    List<String> columns = call.changes().stream()
        .map(change -> requireNonNullElse(change.key().column(), ""))
        .distinct()
        .toList();
    String onlyColumn = columns.size() == 1 && !columns.get(0).isEmpty() ? columns.get(0) : null;
    ObjectNode line = JsonNodeFactory.instance
        .objectNode()
        .put("kind", call.kind().label())
        .put("target_urn", table.toString())
        .put("source_urn", assetUrn == null ? null : Urns.ofColumn(assetUrn, onlyColumn))
        .put("method", call.method())
        .put("path", call.path());
    line.set("payload", call.payload());
    ArrayNode changes = line.putArray("changes");
    for (Change change : call.changes()) {
      changes
          .addObject()
          .put("column", change.key().column())
          .put("field", change.key().field())
          .put("before", change.before())
          .put("after", change.after())
          .put("risk", change.risk() == null ? null : Names.fold(change.risk().name()))
          .put("source", Objects.toString(change.source(), null));
    }
    line.put("target", target).put("host", host).put("plan_version", PLAN_VERSION);
    if (offline) {
      line.put("offline", true);
    }
    if (prune) {
      line.put("prune", true);
    }
    if (noLineage) {
      line.put("no_lineage", true);
    }
    return line;
  }
}
