package dev.kiri.planner.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.planner.Change;
import dev.kiri.planner.Finding;
import dev.kiri.planner.Gate;
import dev.kiri.planner.Key;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BookkeepingTest {
  private static final Gate GATE = new Gate(EnumSet.allOf(Finding.Kind.class), false, true);
  private static final String TAGGED = "properties: [{name: email, tags: ['pii=email']}]";

  private final Bench bench = Bench.plain();

  @Test
  void whatOnlyRestatesTheCatalogsOwnTagsIsLeftOut() {
    assertThat(reported(TAGGED, table(Map.of(Key.tag("email", "pii"), "email"))))
        .isEmpty();
  }

  @Test
  void protectionThatTheCatalogLacksIsNot() {
    String contract = """
        description: Ours., properties: [{name: email, classification: restricted,
          customProperties: [{property: kiri.pii.categories, value: [contact]}]}]""";

    assertThat(reported(contract, table(Map.of())))
        .containsExactly(
            "comment",
            "tag:kiri_classification",
            "tag:kiri_is_pii",
            "tag:kiri_pii_category",
            "tag:kiri_classification",
            "tag:kiri_is_pii",
            "tag:kiri_pii_category");
  }

  @Test
  void norIsAFlagTakenOffAGovernedTable() {
    FakeTable table = bench
        .pushed(TAGGED, "email")
        .after(List.of(
            Change.of(Key.tag("email", "kiri_is_pii"), "true", null),
            Change.of(Key.tag(null, "kiri_contract_version"), "1.0.0", "0.9.0")));

    assertThat(reported(TAGGED, table)).containsExactly("tag:kiri_is_pii");
  }

  @Test
  void norIsAnotherProjectsMark() {
    assertThat(reported(TAGGED, table(Map.of(Key.MARK, "other@prod"))))
        .containsExactly("tag:kiri_project");
  }

  private static FakeTable table(Map<Key, String> values) {
    return FakeTable.of(List.of("email"), values);
  }

  private List<String> reported(String contract, FakeTable table) {
    return GATE.findingsOf(bench.plan(contract, table)).stream()
        .map(Finding::field)
        .toList();
  }
}
