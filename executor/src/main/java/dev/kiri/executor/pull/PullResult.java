package dev.kiri.executor.pull;

import dev.kiri.contracts.Structure;
import dev.kiri.planner.RunOutcome;
import dev.kiri.planner.observed.CoverageGap;
import dev.kiri.planner.observed.ObservationId;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one pull did.
 *
 * @param read all that it read and kept
 * @param schemaDrift how the columns of known tables have changed since they were last read
 */
public record PullResult(
    Set<ObservationKind> sources,
    Set<ObservationId> read,
    List<ObservationId> added,
    List<ObservationId> changed,
    List<ObservationId> forgotten,
    List<ColumnChange> schemaDrift,
    List<CoverageGap> unread) {

  /** A column that was added (no type before), dropped (none after) or retyped. */
  public record ColumnChange(
      String table,
      String column,
      @Nullable String before,
      @Nullable String after) {
    static Stream<ColumnChange> between(Observed.Table earlier, Observed.Table now) {
      Map<String, String> before = typesOf(earlier);
      Map<String, String> after = typesOf(now);
      return Stream.concat(before.keySet().stream(), after.keySet().stream())
          .distinct()
          .sorted()
          .filter(column -> !Objects.equals(before.get(column), after.get(column)))
          .map(column -> new ColumnChange(now.id(), column, before.get(column), after.get(column)));
    }

    private static Map<String, String> typesOf(Observed.Table table) {
      return table.columns().stream()
          .collect(Collectors.toMap(
              Structure.Member::name, Structure.Member::type, (first, second) -> first));
    }
  }

  /** Unknown if some tables or their containers, and not just facts about them, were forbidden. */
  public RunOutcome outcome() {
    return unread.stream()
            .anyMatch(gap -> gap.source().holdsObjects()
                && gap.source() != ObservationKind.VOLUMES
                && gap.source() != ObservationKind.MODELS)
        ? RunOutcome.UNKNOWN
        : RunOutcome.PASSED;
  }
}
