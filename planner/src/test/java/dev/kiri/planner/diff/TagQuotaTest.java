package dev.kiri.planner.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.config.BuiltInTag;
import dev.kiri.contracts.config.Governance;
import dev.kiri.planner.Change;
import dev.kiri.planner.Finding;
import dev.kiri.planner.Key;
import dev.kiri.planner.ObjectPlan;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TagQuotaTest {
  private static final String WIDE =
      "classification: internal, properties: [{name: a}, {name: b}, {name: c}, {name: d}, {name: z, %s}]";
  private static final String[] COLUMNS = {"a", "b", "c", "d", "z"};

  private final Bench bench = Bench.plain().withRoomOnColumns(4);

  @Test
  void aDeclaredClassGetsRoomBeforeInheritedOnes() {
    FakeTable table = bench.pushed(WIDE.formatted("classification: restricted"), COLUMNS);

    assertThat(table.state().values())
        .containsEntry(Key.tag("z", "kiri_classification"), "restricted");
  }

  @Test
  void higherClassesGetRoomFirst() {
    FakeTable table = bench
        .withRoomOnColumns(1)
        .pushed(
            "properties: [{name: a, classification: public}, {name: z, classification: restricted}]",
            "a",
            "z");

    assertThat(table.state().values().keySet())
        .filteredOn(key -> key.column() != null)
        .containsExactly(Key.tag("z", "kiri_classification"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"kiri_classification", "sensitivity"})
  void piiDisplacesAnInheritedClassFirstAndForGood(String classKey) {
    Bench keyed = bench.with(new Governance(
        new TreeMap<>(),
        Governance.DEFAULT.classifications(),
        false,
        new TreeMap<>(Map.of(BuiltInTag.CLASSIFICATION, classKey))));
    FakeTable full = keyed.pushed(WIDE.formatted("tags: []"), COLUMNS);
    String contract =
        WIDE.formatted("customProperties: [{property: kiri.pii.categories, value: [contact]}]");

    ObjectPlan plan = keyed.plan(contract, full);

    assertThat(plan.risky())
        .isNotEmpty()
        .allMatch(change -> change.removes() && change.key().name().equals(classKey));
    FakeTable table = full;
    for (Change change : plan.changes()) {
      table = table.after(List.of(change));
      assertThat(table.state().values().keySet())
          .filteredOn(key -> key.column() != null)
          .hasSizeLessThanOrEqualTo(4);
    }
    assertThat(table.state().values())
        .containsKeys(Key.tag("z", "kiri_is_pii"), Key.tag("z", "kiri_pii_category"));
    assertThat(keyed.plan(contract, table).changes()).isEmpty();
  }

  @Test
  void aClassThatSomeoneRaisedIsNotDisplaced() {
    Bench narrow = bench.withRoomOnColumns(1);
    FakeTable raised = narrow
        .pushed(WIDE.formatted("tags: []"), COLUMNS)
        .after(List.of(Change.of(Key.tag("a", "kiri_classification"), "internal", "restricted")));

    ObjectPlan plan = narrow.pullRequest(
        narrow, WIDE.formatted("tags: []"), WIDE.formatted("tags: [pii]"), raised);

    assertThat(plan.changes()).noneMatch(Change::removes);
    assertThat(plan.unresolved())
        .filteredOn(Finding::blocks)
        .extracting(Finding::field)
        .contains("tag:kiri_is_pii");
  }
}
