package dev.kiri.executor.store;

import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.planner.Finding;
import dev.kiri.planner.ObjectPlan;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What one verify looked at and found. It replaces earlier findings only where it looked.
 *
 * @param compared the selected tables that contracts describe, each with what was asked of it
 * @param plans of the tables that do not agree
 * @param released tables without a contract that were seen to be gone, or not to be the project's
 * @param unfiltered whether it looked for every table of the target
 * @param aspects those of the managed aspects that it compared
 */
public record VerifyOutcome(
    Map<ObjectId, VerifyScope> compared,
    Iterable<ObjectPlan> plans,
    Set<ObjectId> released,
    boolean unfiltered,
    Set<Aspect> aspects,
    Set<Aspect> managed) {
  private static final int BATCH = 500;

  public void storeIn(Store.Verifications rows, Instant now) {
    Set<ObjectId> met = new HashSet<>();
    Set<ObjectId> unlisted = new HashSet<>();
    Map<ObjectId, Verification> batch = new HashMap<>();
    for (ObjectPlan plan : plans) {
      ObjectId id = plan.id().subject();
      Verification found =
          Verification.of(compared.getOrDefault(id, VerifyScope.NOTHING), plan.findings(), now);
      if (found.hasUnread() && id.kind() == ObjectKind.LISTING) {
        unlisted.add(id.parent());
      }
      met.add(id);
      add(id, found, batch, rows);
    }
    compared.forEach((id, scope) -> {
      if (met.add(id)) {
        add(id, Verification.of(scope, List.of(), now), batch, rows);
      }
    });
    flush(batch, rows);
    rows.delete((unfiltered ? rows.ids() : released)
        .stream()
            .filter(id -> !met.contains(id))
            .filter(id -> released.contains(id) || wouldHaveMet(id, unlisted, rows))
            .toList());
  }

  /**
   * Whether a run without a filter would have come upon the table, were its findings still true.
   */
  private boolean wouldHaveMet(ObjectId id, Set<ObjectId> unlisted, Store.Verifications rows) {
    // Lineage can outlive its table, and only a run that reads lineage then finds it extra.
    return Collections.disjoint(id.andOutwards(), unlisted)
        && (aspects.containsAll(managed)
            || rows.of(List.of(id)).values().stream()
                .flatMap(earlier -> earlier.findings().stream())
                .noneMatch(finding -> finding.kind() == Finding.Kind.EXTRA));
  }

  private void add(
      ObjectId id,
      Verification found,
      Map<ObjectId, Verification> batch,
      Store.Verifications rows) {
    batch.put(id, found);
    if (batch.size() == BATCH) {
      flush(batch, rows);
    }
  }

  private void flush(Map<ObjectId, Verification> batch, Store.Verifications rows) {
    rows.of(batch.keySet())
        .forEach((id, earlier) ->
            batch.computeIfPresent(id, (unused, found) -> found.after(earlier.within(managed))));
    rows.put(batch);
    batch.clear();
  }
}
