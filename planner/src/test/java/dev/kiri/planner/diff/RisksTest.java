package dev.kiri.planner.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.config.Aspect;
import dev.kiri.planner.Change;
import dev.kiri.planner.Key;
import dev.kiri.planner.ObjectPlan;
import dev.kiri.planner.Risk;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RisksTest {
  private final Bench bench = Bench.plain();

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
          tags: ["mask:full"] | tags: ["mask:none"] | LOOSENS
          tags: ["mask:full"] | tags: ["mask:full", "tier:gold"] |
          tags: ["mask:full"] | tags: [] | LOOSENS
          description: One. | description: Two. |
          classification: internal | classification: restricted |
          classification: restricted | classification: none | LOOSENS
          customProperties: [{property: kiri.pii.categories, value: [a, b]}] | customProperties: [{property: kiri.pii.categories, value: [a, c]}] | LOOSENS
          customProperties: [{property: kiri.pii.categories, value: [a]}] | tags: [pii] | LOOSENS
          customProperties: [{property: kiri.pii.categories, value: [b]}] | customProperties: [{property: kiri.pii.categories, value: [a, b]}] |
          customProperties: [{property: kiri.review_state, value: new}] | tags: [] |
          """)
  void onlyAChangeThatIsListedAsHarmlessHasNoRisk(String then, String now, Risk risk) {
    String column = "properties: [{name: email, %s}]";

    ObjectPlan plan =
        bench.plan(column.formatted(now), bench.pushed(column.formatted(then), "email"));

    assertThat(plan.changes()).isNotEmpty();
    assertThat(plan.risky().stream().map(Change::risk).distinct())
        .containsExactlyElementsOf(Stream.ofNullable(risk).toList());
  }

  @Test
  void anyNewOwnerIsATransfer() {
    ObjectPlan plan = bench.plan(
        "customProperties: [{property: kiri.principal, value: sales}]", bench.pushed("tags: []"));

    assertThat(Bench.lines(plan.changes())).containsExactly("owner=sales transfers");
  }

  @Test
  void aMarkThatLeavesAHandWrittenCommentUnguardedOverwrites() {
    FakeTable held = FakeTable.of(List.of(), Map.of(Key.comment(null), "Legal hold"));
    List<String> marking = List.of("tag:kiri_project=acme@prod overwrites");

    assertThat(Bench.lines(
            bench.managing(Aspect.TAGS).plan("description: Ours.", held).risky()))
        .isEqualTo(marking);
    assertThat(Bench.lines(bench.plan("description: refused", held).risky())).isEqualTo(marking);
    assertThat(bench.managing(Aspect.TAGS).plan("description: Legal hold", held).risky())
        .isEmpty();
  }

  @Test
  void aPruneLeavesAColumnAloneUntilItsNewNameExists() {
    FakeTable table = bench.pushed("properties: [{name: email, tags: [pii]}]", "email");
    String renamed = "properties: [{name: address, tags: [pii]}]";

    assertThat(bench.plan(renamed, table).changes()).isEmpty();
    assertThat(Bench.lines(bench
            .plan(
                renamed, FakeTable.of(List.of("email", "address"), table.state().values()))
            .risky()))
        .contains("email tag:kiri_is_pii=null loosens");
  }
}
