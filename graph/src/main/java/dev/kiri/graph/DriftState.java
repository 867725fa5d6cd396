package dev.kiri.graph;

import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.config.Aspect;
import dev.kiri.executor.store.Verification;
import dev.kiri.executor.store.VerifyScope;
import dev.kiri.planner.Finding;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a table's drift. No findings means no drift only where all that the target
 * manages was compared. A null column stands for the whole table.
 */
public record DriftState(Verification last, Set<Aspect> managed) {
  public static final DriftState UNKNOWN = new DriftState(Verification.NEVER, Set.of());

  public DriftState {
    last = last.within(managed);
  }

  /** A column also has those that kept its table from being compared. */
  public List<Finding> findings(@Nullable String column) {
    return last.findings().stream()
        .filter(finding -> column == null
            || column.equalsIgnoreCase(finding.column())
            || Verification.preventsComparison(finding))
        .toList();
  }

  /** Null if none was found, but not everything was compared. */
  public @Nullable Boolean drifts(@Nullable String column) {
    if (findings(column).stream().anyMatch(Finding::isDrift)) {
      return true;
    }
    return isComplete(column) ? Boolean.FALSE : null;
  }

  public boolean isComplete(@Nullable String column) {
    Set<Aspect> compared = last.scope().aspectsOf(column);
    return !compared.isEmpty() && compared.containsAll(managed) && !hasUnread(column);
  }

  /** How much was verified, in a few words. */
  public String coverage(@Nullable String column) {
    if (hasUnread(column)) {
      return "unreadable";
    }
    if (isComplete(column)) {
      return managed.size() == Aspect.values().length
          ? "in full"
          : "in full (the target manages %s)".formatted(labels(managed));
    }
    VerifyScope scope = last.scope();
    Set<Aspect> compared = scope.aspectsOf(column);
    String parts = Stream.concat(
            Stream.of(labels(compared)).filter(labels -> !labels.isEmpty()),
            column != null
                ? Stream.empty()
                : scope.columns().keySet().stream()
                    .map(name -> scope.aspectsOf(name).containsAll(managed)
                        ? "column " + name
                        : "%s of column %s".formatted(labels(scope.aspectsOf(name)), name)))
        .collect(joining("; "));
    if (!parts.isEmpty()) {
      return "only " + parts;
    }
    return findings(column).isEmpty() ? "never" : "not compared";
  }

  private boolean hasUnread(@Nullable String column) {
    return findings(column).stream().anyMatch(finding -> finding.kind() == Finding.Kind.UNREADABLE);
  }

  private static String labels(Set<Aspect> aspects) {
    return aspects.stream().sorted().map(Aspect::label).collect(joining(", "));
  }
}
