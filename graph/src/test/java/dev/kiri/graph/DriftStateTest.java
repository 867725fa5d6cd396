package dev.kiri.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.config.Aspect;
import dev.kiri.executor.store.Verification;
import dev.kiri.executor.store.VerifyScope;
import dev.kiri.planner.Finding;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DriftStateTest {
  private static final Set<Aspect> ALL = EnumSet.allOf(Aspect.class);
  private static final Set<Aspect> TAGS = Set.of(Aspect.TAGS);

  @Test
  void oneCleanColumnSaysNothingOfTheOthers() {
    DriftState state = new DriftState(verified(ALL, Set.of("a")), ALL);

    assertThat(state.drifts("A")).isFalse();
    assertThat(state.drifts("b")).isNull();
    assertThat(state.drifts(null)).isNull();
    assertThat(state.coverage(null)).isEqualTo("only column a");
  }

  @Test
  void aTableIsCleanOnlyIfAllThatIsManagedNowWasCompared() {
    Verification last = verified(TAGS, Set.of());

    assertThat(new DriftState(last, TAGS).drifts(null)).isFalse();
    assertThat(new DriftState(last, ALL).drifts(null)).isNull();
    assertThat(new DriftState(last, ALL).coverage(null)).isEqualTo("only tags");
  }

  @Test
  void whatKeptATableFromBeingComparedHoldsForItsColumns() {
    Finding missing = Finding.ofObject(Finding.Kind.MISSING, null, "not there");
    Finding forbidden = Finding.ofObject(Finding.Kind.UNREADABLE, null, "403");

    assertThat(new DriftState(verified(ALL, Set.of(), missing), ALL).drifts("a"))
        .isTrue();
    assertThat(new DriftState(verified(ALL, Set.of(), forbidden), ALL).drifts("a"))
        .isNull();
  }

  private static Verification verified(
      Set<Aspect> aspects, Set<String> columns, Finding... findings) {
    return Verification.of(VerifyScope.of(aspects, columns), List.of(findings), Instant.EPOCH);
  }
}
