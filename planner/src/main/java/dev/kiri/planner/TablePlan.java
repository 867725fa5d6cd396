package dev.kiri.planner;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.naming.TableName;
import dev.kiri.contracts.naming.Urns;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of comparing one table, which serves both push and verify.
 *
 * @param sourceUrn null if no contract describes the table
 * @param calls in the order to send them
 * @param unmended what those calls leave as it is
 */
public record TablePlan(
    TableName table,
    @Nullable String sourceUrn,
    @Nullable String owner,
    List<Call> calls,
    List<Finding> unmended) {
  public TablePlan {
    calls = List.copyOf(calls);
    unmended = List.copyOf(unmended);
  }

  public static TablePlan unreadable(TableName table, String reason) {
    return new TablePlan(
        table,
        null,
        null,
        List.of(),
        List.of(Finding.ofTable(Finding.Kind.UNREADABLE, null, reason)));
  }

  public static TablePlan nothing(TableName table) {
    return new TablePlan(table, null, null, List.of(), List.of());
  }

  public boolean agrees() {
    return calls.isEmpty() && unmended.isEmpty();
  }

  public List<Change> changes() {
    return calls.stream().flatMap(call -> call.changes().stream()).toList();
  }

  /** Everything verify reports. A ledger is left out where it only follows the tags beside it. */
  public List<Finding> findings() {
    List<Change> changes = changes();
    Set<Key> explained = changes.stream()
        .map(Change::key)
        .filter(key -> key.isTag() && !key.isLedger())
        .map(key -> Key.ledger(key.column()))
        .collect(Collectors.toSet());
    Stream<Finding> mended =
        changes.stream().filter(change -> !explained.contains(change.key())).map(Finding::of);
    return Stream.concat(mended, unmended.stream())
        .sorted(Comparator.comparing((Finding finding) -> requireNonNullElse(finding.column(), ""))
            .thenComparing(finding -> requireNonNullElse(finding.field(), "")))
        .toList();
  }

  /** The URN of the asset, or of one of its columns. */
  public @Nullable String sourceUrnOf(@Nullable String column) {
    return sourceUrn == null ? null : Urns.ofColumn(sourceUrn, column);
  }
}
