package dev.kiri.planner.diff;

import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.config.Governance;
import java.util.Set;

/**
 * The choices that hold for every table of a run.
 *
 * @param mark {@code <project>@<env>}
 * @param aspects what the run reads, writes and reports
 * @param takeOver other projects' marks that may be replaced
 */
public record PlanOptions(
    String mark,
    Governance governance,
    boolean inheritedTags,
    Set<Aspect> aspects,
    boolean prune,
    Set<String> takeOver) {
  /** Whether a table with this mark is this project's to change. */
  public boolean claims(String liveMark) {
    return mark.equals(liveMark) || takeOver.contains(liveMark);
  }
}
