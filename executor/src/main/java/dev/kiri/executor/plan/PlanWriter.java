package dev.kiri.executor.plan;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.TableName;
import dev.kiri.contracts.naming.Urns;
import dev.kiri.planner.Call;
import dev.kiri.planner.CallKind;
import dev.kiri.planner.Change;
import dev.kiri.planner.ObjectPlan;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes plans and receipts as NDJSON, one call a line. Each says what its run was aimed at, and
 * which of these flags it had.
 */
public record PlanWriter(
    String target, String host, boolean offline, boolean prune, boolean noLineage) {
  public static final int PLAN_VERSION = 1;

  private static final String MORE = ",\"more\":true}\n";

  /** Each record says that more follow. {@link #write} takes that off the last. */
  public String linesOf(ObjectPlan plan) {
    Stream<ObjectNode> deferred = plan.remainder().deferred().stream()
        .collect(Collectors.groupingBy(CallKind::of, TreeMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .map(group -> toRecord(
                plan.table(),
                plan.sourceUrn(),
                plan.partial(),
                new Call(group.getKey(), "", "", NullNode.getInstance(), group.getValue()))
            .putNull("method")
            .putNull("path")
            .put("deferred", true));
    return lines(Stream.concat(
        plan.calls().stream()
            .map(call -> toRecord(plan.table(), plan.sourceUrn(), plan.partial(), call)),
        deferred));
  }

  public String linesOf(ObjectReceipt receipt) {
    return lines(receipt.outcomes().stream()
        .map(outcome -> toRecord(
                receipt.table(), receipt.sourceUrn(), receipt.partial(), outcome.call())
            .put("status", Names.fold(outcome.status().name()))
            .put("error", outcome.error()))
        .map(line -> receipt.untouched() ? line.put("untouched", true) : line));
  }

  /**
   * Writes the tables' lines so that a reader can tell a whole file from one that was cut short.
   */
  public static void write(Iterable<String> tables, Writer out) throws IOException {
    String last = "";
    for (String lines : tables) {
      if (!lines.isEmpty()) {
        out.write(last);
        last = lines;
      }
    }
    out.write(last.isEmpty() ? "" : last.substring(0, last.length() - MORE.length()) + "}\n");
  }

  private static String lines(Stream<ObjectNode> records) {
    return records.map(line -> line.put("more", true) + "\n").collect(joining());
  }

  private ObjectNode toRecord(
      TableName table, @Nullable String assetUrn, boolean partial, Call call) {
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
    addTo(line.putArray("changes"), call.changes());
    if (!call.interim().isEmpty()) {
      addTo(line.putArray("interim"), call.interim());
    }
    if (!TableName.parse(table.toString()).equals(Optional.of(table))) {
      line.putArray("parts").add(table.catalog()).add(table.schema()).add(table.table());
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
    return partial ? line.put("partial", true) : line;
  }

  private static void addTo(ArrayNode list, List<Change> changes) {
    for (Change change : changes) {
      list.addObject()
          .put("column", change.key().column())
          .put("field", change.key().field())
          .put("before", change.before())
          .put("after", change.after())
          .put("risk", change.risk() == null ? null : change.risk().label())
          .put("source", Objects.toString(change.source(), null));
    }
  }
}
