package dev.kiri.planner.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Column;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.config.Governance;
import dev.kiri.planner.Change;
import dev.kiri.planner.Key;
import dev.kiri.planner.ObjectPlan;
import dev.kiri.planner.live.Dialect;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReversalPropertyTest {
  private static final int CASES = 500;
  private static final List<String> COLUMNS = List.of("id", "email");
  private static final List<String> KEYS = List.of("tier", "cost", "hold");
  private static final List<String> VALUES = List.of("", "gold", "silver");

  /** A table that people, and maybe an earlier push of this or another project, have annotated. */
  private record Story(
      PlanOptions options, Dialect dialect, FakeTable before, DesiredState contract) {
    List<Change> push(FakeTable live) {
      Planner planner = new Planner(options, dialect, problem -> {});
      return planner
          .plan(planner.compare(contract, new Intent.Everything(), live.state()), live)
          .changes();
    }

    ObjectPlan undo(List<Change> receipt, FakeTable live) {
      return new Planner(options, dialect, problem -> {})
          .plan(
              new Reversal(options, null, receipt, List.of()).compare(live.state(), dialect), live);
    }
  }

  /** A push without changes keeps every rule below, and proves none. */
  @Test
  void mostStoriesHoldAPush() {
    assertThat(IntStream.range(0, CASES).mapToObj(seed -> randomStory(new Dice(seed))))
        .filteredOn(story -> !story.push(story.before()).isEmpty())
        .hasSizeGreaterThan(CASES / 2);
  }

  @Test
  void undoRestoresTheTableWhereverThePushWasCut() {
    for (int seed = 0; seed < CASES; seed++) {
      Story story = randomStory(new Dice(seed));
      List<Change> receipt = story.push(story.before());
      for (int sent = 0; sent <= receipt.size(); sent++) {
        FakeTable cut = story.before().after(receipt.subList(0, sent));

        ObjectPlan back = story.undo(receipt, cut);

        assertThat(back.unresolved()).as("seed %s, cut at %s", seed, sent).isEmpty();
        assertThat(cut.after(back.changes()).state().values())
            .as("seed %s, cut at %s", seed, sent)
            .isEqualTo(story.before().state().values());
      }
    }
  }

  @Test
  void anUndoThatWasCutIsFinishedByTheNext() {
    for (int seed = 0; seed < CASES; seed++) {
      Story story = randomStory(new Dice(seed));
      List<Change> receipt = story.push(story.before());
      FakeTable pushed = story.before().after(receipt);
      List<Change> back = story.undo(receipt, pushed).changes();
      for (int sent = 0; sent <= back.size(); sent++) {
        FakeTable cut = pushed.after(back.subList(0, sent));

        assertThat(cut.after(story.undo(receipt, cut).changes()).state().values())
            .as("seed %s, cut at %s", seed, sent)
            .isEqualTo(story.before().state().values());
      }
    }
  }

  @Test
  void undoLeavesEveryValueThatSomeoneChangedSince() {
    for (int seed = 0; seed < CASES; seed++) {
      Dice dice = new Dice(seed);
      Story story = randomStory(dice);
      List<Change> receipt = story.push(story.before());
      Map<Key, String> values =
          new HashMap<>(story.before().after(receipt).state().values());
      dice.some(receipt).stream()
          .map(Change::key)
          .filter(key -> !key.isLedger() && !key.equals(Key.MARK))
          .forEach(key -> values.put(key, "newer"));

      assertThat(story.undo(receipt, FakeTable.of(COLUMNS, values)).changes())
          .as("seed %s", seed)
          .noneMatch(change -> "newer".equals(change.before()));
    }
  }

  @Test
  void whatACutPushLeavesToDoIsInTheReviewedPlan() {
    for (int seed = 0; seed < CASES; seed++) {
      Story story = randomStory(new Dice(seed));
      List<Change> reviewed = story.push(story.before());
      Set<Change> known = reviewed.stream().map(Change::bare).collect(Collectors.toSet());
      for (int sent = 0; sent <= reviewed.size(); sent++) {
        assertThat(story.push(story.before().after(reviewed.subList(0, sent))))
            .as("seed %s, cut at %s", seed, sent)
            .allMatch(change -> known.contains(change.bare()));
      }
    }
  }

  private static Story randomStory(Dice dice) {
    boolean shared = dice.flip();
    Dialect dialect = FakeDialect.of(shared);
    Map<Key, String> values = new HashMap<>(Map.of(Key.OWNER, "founders"));
    for (String column : Arrays.asList(null, "id", "email")) {
      if (dice.flip()) {
        values.put(Key.comment(column), "By hand.");
      }
      dice.some(shared ? KEYS : List.<String>of())
          .forEach(key -> values.put(Key.tag(column, key), dice.pick(VALUES)));
    }
    FakeTable table = FakeTable.of(COLUMNS, values);
    for (String mark : dice.some(List.of("old@prod", "acme@prod"))) {
      table =
          table.after(new Story(options(mark), dialect, table, randomContract(dice)).push(table));
    }
    return new Story(options("acme@prod"), dialect, table, randomContract(dice));
  }

  private static PlanOptions options(String mark) {
    return new PlanOptions(
        mark, Governance.DEFAULT, true, EnumSet.allOf(Aspect.class), true, Set.of("old@prod"));
  }

  private static DesiredState randomContract(Dice dice) {
    List<Column> columns = dice.some(COLUMNS).stream()
        .map(name -> dice.column(name, VALUES, KEYS, VALUES))
        .toList();
    Asset asset = new Asset(
        Samples.HEADER,
        null,
        null,
        dice.description(VALUES),
        null,
        null,
        null,
        new Stated(dice.pick(List.of("founders", "owners")), 1),
        dice.tags(KEYS, VALUES),
        columns,
        List.of());
    Map<String, DesiredState.Upstream> lineage =
        dice.some(List.of("main.bronze.a", "main.bronze.b")).stream()
            .collect(Collectors.toMap(
                name -> name,
                name ->
                    new DesiredState.Upstream(List.of(Samples.edge(null, null)), false, Set.of())));
    return new DesiredState(
        FakeTable.NAME, "kiri:asset:table:customer", asset, lineage, List.of(), Set.of());
  }
}
