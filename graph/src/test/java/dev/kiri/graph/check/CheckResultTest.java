package dev.kiri.graph.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.graph.Flow;
import dev.kiri.planner.RunOutcome;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckResultTest {
  private static final Violation LEAK = new Violation(
      Rule.PII_LEAK, new Flow.End("c.s.t", "email"), "leaks", List.of(), List.of(), null, null);

  @ParameterizedTest
  @CsvSource({
    "false,none,true,PASSED",
    "true,none,false,FAILED",
    "false,unread,false,UNKNOWN",
    "true,unread,false,UNKNOWN",
    "false,lacking,false,PASSED",
    "false,lacking,true,UNKNOWN",
    "true,lacking,true,FAILED"
  })
  void whatWasNotReadIsNeverClean(boolean found, String spot, boolean named, RunOutcome expected) {
    CheckResult result = new CheckResult(
        Map.of(Rule.PII_LEAK, found ? List.of(LEAK) : List.of()),
        spot.equals("none")
            ? Map.of()
            : Map.of(Rule.UNUSED_PII, new BlindSpot(spot, spot.equals("unread"))),
        List.of());

    assertThat(result.outcome(named)).isEqualTo(expected);
  }
}
