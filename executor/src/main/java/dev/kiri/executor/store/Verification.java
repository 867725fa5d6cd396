package dev.kiri.executor.store;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.config.Aspect;
import dev.kiri.planner.Finding;
import dev.kiri.planner.Key;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What verifies have found on one table, and where they looked.
 *
 * @param asOf when the oldest comparison that still counts was made; null if unknown
 */
public record Verification(
    VerifyScope scope, List<Finding> findings, @Nullable Instant asOf) {
  public static final Verification NEVER = new Verification(VerifyScope.NOTHING, List.of(), null);

  /** One run's result. Nothing is compared of a table that is absent, unreadable or another's. */
  public static Verification of(VerifyScope asked, List<Finding> findings, Instant now) {
    boolean compared = findings.stream().noneMatch(Verification::preventsComparison);
    return new Verification(compared ? asked : VerifyScope.NOTHING, findings, now);
  }

  /** Whether a finding stands in for a comparison, and so concerns every column. */
  public static boolean preventsComparison(Finding finding) {
    return finding.column() == null
        && (finding.field() == null
            || (finding.field().equals(Key.MARK.field())
                && finding.kind() == Finding.Kind.STALE
                && finding.blocks()));
  }

  /** This run's result, with what it leaves standing of the earlier ones. */
  public Verification after(Verification earlier) {
    boolean compared = findings.stream().noneMatch(Verification::preventsComparison);
    if (!compared && !hasUnread()) {
      return this;
    }
    Map<String, Finding.Kind> found = new HashMap<>();
    findings.forEach(finding -> found.put(subjectOf(finding), finding.kind()));
    List<Finding> standing =
        earlier.findings.stream().filter(finding -> !supersedes(finding, found)).toList();
    VerifyScope both = compared ? scope.and(earlier.scope) : VerifyScope.NOTHING;
    return new Verification(
        both,
        Stream.concat(findings.stream(), standing.stream()).toList(),
        (standing.isEmpty() && both.equals(scope)) ? asOf : earlier.asOf);
  }

  /** Without what concerns other aspects, such as those that the target no longer manages. */
  public Verification within(Set<Aspect> aspects) {
    return new Verification(
        scope.within(aspects),
        findings.stream()
            .filter(finding -> aspectOf(finding).map(aspects::contains).orElse(true))
            .toList(),
        asOf);
  }

  public boolean hasUnread() {
    return findings.stream().anyMatch(finding -> finding.kind() == Finding.Kind.UNREADABLE);
  }

  private boolean supersedes(Finding old, Map<String, Finding.Kind> found) {
    Finding.Kind again = found.get(subjectOf(old));
    if (again != null) {
      return again != Finding.Kind.UNREADABLE || old.kind() == Finding.Kind.UNREADABLE;
    }
    if (preventsComparison(old)) {
      return !scope.equals(VerifyScope.NOTHING);
    }
    Set<Aspect> compared = scope.aspectsOf(old.column());
    return aspectOf(old).map(compared::contains).orElse(!compared.isEmpty());
  }

  private static String subjectOf(Finding finding) {
    return requireNonNullElse(finding.column(), "") + "\0"
        + requireNonNullElse(finding.field(), "");
  }

  /** Empty for a finding about a table's or column's existence or type. */
  private static Optional<Aspect> aspectOf(Finding finding) {
    return finding.field() == null || preventsComparison(finding)
        ? Optional.empty()
        : Key.parse(finding.column(), finding.field()).map(Key::aspect);
  }
}
