package dev.kiri.planner;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the plan of one pull request knows of a table and does not send.
 *
 * @param deferred changes that wait for a table or column that is not built yet
 * @param interim the lineage that those will take away for a moment, when they are made
 * @param drift differences that the pull request did not cause
 * @param kept live values that are no longer declared and that stay, each as the removal it would
 *     take
 */
public record Remainder(
    List<Change> deferred, List<Change> interim, List<Finding> drift, List<Change> kept) {
  public static final Remainder NONE = new Remainder(List.of(), List.of(), List.of(), List.of());

  /** Without what these calls change as a side effect. */
  public Remainder besides(List<Call> calls) {
    if (drift.isEmpty() && kept.isEmpty()) {
      return this;
    }
    Set<Key> changed = calls.stream()
        .flatMap(call -> call.changes().stream())
        .map(Change::key)
        .collect(Collectors.toSet());
    return new Remainder(
        deferred,
        interim,
        drift.stream()
            .filter(finding -> finding.annotation().filter(changed::contains).isEmpty())
            .toList(),
        kept.stream().filter(change -> !changed.contains(change.key())).toList());
  }

  public Remainder deferring(List<Change> more, List<Change> passing) {
    return new Remainder(
        Stream.concat(deferred.stream(), more.stream()).toList(),
        Stream.concat(interim.stream(), passing.stream()).toList(),
        drift,
        kept);
  }
}
