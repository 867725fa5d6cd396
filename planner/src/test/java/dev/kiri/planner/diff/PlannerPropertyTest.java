package dev.kiri.planner.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Column;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.naming.Edge;
import dev.kiri.contracts.naming.Names;
import dev.kiri.planner.Change;
import dev.kiri.planner.CommaList;
import dev.kiri.planner.Key;
import dev.kiri.planner.ObjectPlan;
import dev.kiri.planner.Risk;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PlannerPropertyTest {
  private static final int CASES = 1_500;
  private static final String MARK = "acme@prod";
  private static final List<String> COLUMNS = List.of("id", "Email", "first name", "a.b");
  private static final List<String> TEXTS = List.of("", "By hand.", "Declared.");
  private static final List<String> KEYS = List.of("tier", "cost", "hold", "team");
  private static final List<String> VALUES = List.of("", "gold", "it's", "refused");

  private record Case(
      Planner planner, PlanOptions options, DesiredState subject, FakeTable table, boolean shared) {
    ObjectPlan plan(FakeTable live) {
      return planner.plan(planner.compare(subject, new Intent.Everything(), live.state()), live);
    }

    boolean isForeign(Key key, FakeTable live) {
      return key.isTag()
          && shared
          && !key.name().startsWith("kiri_")
          && !CommaList.split(live.state().values().get(Key.ledger(key.column())))
              .contains(key.name());
    }

    boolean declares(Key key) {
      Asset asset = subject.asset();
      List<Column> columns = asset.columns().stream()
          .filter(column -> column.name().equalsIgnoreCase(key.column()))
          .toList();
      if (key.aspect() == Aspect.OWNER) {
        return asset.principal() != null;
      }
      if (key.aspect() == Aspect.COMMENTS) {
        return key.column() == null
            ? asset.description() != null
            : columns.stream().anyMatch(column -> column.description() != null);
      }
      return (key.column() == null
              ? asset.tags().stream()
              : columns.stream().flatMap(column -> column.tags().stream()))
          .anyMatch(tag -> tag.key().equals(key.name()));
    }
  }

  @Test
  void applyingAPlanLeavesAnEmptyPlanAndTouchesNothingForeign() {
    int withChanges = 0;
    for (int seed = 0; seed < CASES; seed++) {
      Case one = randomCase(new Dice(seed));
      List<Change> changes = one.plan(one.table()).changes();
      FakeTable after = one.table().after(changes);
      withChanges += changes.isEmpty() ? 0 : 1;

      assertThat(one.plan(after).calls()).as("seed %s", seed).isEmpty();
      for (Change change : changes) {
        Key key = change.key();
        assertThat(one.options().aspects()).as("seed %s", seed).contains(key.aspect());
        if (one.isForeign(key, one.table())
            || key.aspect() == Aspect.COMMENTS
            || key.aspect() == Aspect.OWNER) {
          assertThat(one.declares(key) && !change.removes())
              .as("seed %s: %s is declared", seed, change)
              .isTrue();
        }
        if (one.isForeign(key, one.table()) && change.before() != null) {
          assertThat(change.risk()).as("seed %s", seed).isEqualTo(Risk.OVERWRITES);
        }
      }
    }
    assertThat(withChanges).isGreaterThan(CASES / 2);
  }

  @Test
  void aRunCutAfterAnyCallLeavesNothingUnownedAndTheNextRunFinishesIt() {
    int cuts = 0;
    for (int seed = 0; seed < CASES / 5; seed++) {
      Case one = randomCase(new Dice(seed));
      List<Change> changes = one.plan(one.table()).changes();
      FakeTable finished = one.table().after(changes);
      cuts += changes.size();
      for (int sent = 0; sent <= changes.size(); sent++) {
        FakeTable cut = one.table().after(changes.subList(0, sent));
        for (Change change : changes.subList(0, sent)) {
          if (change.key().isTag() && !change.removes()) {
            assertThat(cut.state().mark()).as("seed %s", seed).isEqualTo(MARK);
            assertThat(one.isForeign(change.key(), cut))
                .as("seed %s: %s is unowned", seed, change)
                .isFalse();
          }
        }
        assertThat(cut.after(one.plan(cut).changes()).state())
            .as("seed %s, cut at %s", seed, sent)
            .isEqualTo(finished.state());
      }
    }
    assertThat(cuts).isGreaterThan(CASES / 5);
  }

  @Test
  void pruningRemovesAllThatIsKirisWithTheMarkLast() {
    int pruned = 0;
    for (int seed = 0; seed < CASES / 5; seed++) {
      Case one = randomCase(new Dice(seed));
      FakeTable governed = one.table().after(one.plan(one.table()).changes());
      if (!MARK.equals(governed.state().mark())) {
        continue;
      }
      pruned++;
      PlanOptions pruning = new PlanOptions(
          MARK, Governance.DEFAULT, true, EnumSet.allOf(Aspect.class), true, Set.of());
      Planner planner = new Planner(pruning, FakeDialect.of(one.shared()), problem -> {});
      List<Change> changes = planner
          .plan(planner.compareExtra(new Intent.Everything(), governed.state()), governed)
          .changes();

      assertThat(changes.get(changes.size() - 1).key()).as("seed %s", seed).isEqualTo(Key.MARK);
      assertThat(governed.after(changes).state().values().keySet())
          .as("seed %s", seed)
          .containsExactlyInAnyOrderElementsOf(governed.state().values().keySet().stream()
              .filter(key -> key.aspect() == Aspect.COMMENTS
                  || key.aspect() == Aspect.OWNER
                  || one.isForeign(key, governed))
              .toList());
    }
    assertThat(pruned).isGreaterThan(CASES / 20);
  }

  private static Case randomCase(Dice dice) {
    boolean shared = dice.flip();
    Set<Aspect> aspects = dice.random().nextInt(4) == 0
        ? Set.copyOf(dice.some(List.of(Aspect.values())))
        : EnumSet.allOf(Aspect.class);
    PlanOptions options = new PlanOptions(
        MARK, Governance.DEFAULT, dice.flip(), aspects, dice.flip(), Set.of("old@prod"));
    Planner planner = new Planner(options, FakeDialect.of(shared), problem -> {});
    return new Case(planner, options, randomSubject(dice), randomTable(dice, shared), shared);
  }

  private static DesiredState randomSubject(Dice dice) {
    List<Column> columns = dice.some(COLUMNS).stream()
        .map(Names::fold)
        .map(name -> dice.column(name, TEXTS, KEYS, VALUES))
        .toList();
    Asset asset = new Asset(
        Samples.HEADER,
        new Stated("customer", 1),
        null,
        dice.description(TEXTS),
        dice.classification(),
        dice.pii(),
        null,
        dice.flip() ? new Stated("owners", 1) : null,
        dice.tags(KEYS, VALUES),
        columns,
        List.of());
    Map<String, DesiredState.Upstream> lineage = new HashMap<>();
    for (String upstream : dice.some(List.of("main.bronze.a", "main.bronze.b"))) {
      List<Edge> edges = new ArrayList<>(List.of(Samples.edge(null, null)));
      dice.some(columns)
          .forEach(column -> edges.add(Samples.edge(dice.pick(COLUMNS), column.name())));
      lineage.put(upstream, new DesiredState.Upstream(edges, false, Set.of()));
    }
    return new DesiredState(
        FakeTable.NAME, "kiri:asset:silver:customer", asset, lineage, List.of(), Set.of());
  }

  private static FakeTable randomTable(Dice dice, boolean shared) {
    List<String> columns = dice.some(COLUMNS);
    Map<Key, String> values = new HashMap<>();
    if (dice.flip()) {
      values.put(Key.MARK, dice.pick(List.of(MARK, MARK, "old@prod", "other@prod")));
    }
    if (dice.flip()) {
      values.put(Key.OWNER, "someone");
    }
    List<String> objects = new ArrayList<>(columns);
    objects.add(null);
    for (String column : objects) {
      if (dice.flip()) {
        values.put(Key.comment(column), "By hand.");
      }
      dice.some(KEYS).forEach(key -> values.put(Key.tag(column, key), dice.pick(VALUES)));
      dice.some(List.of("kiri_is_pii", "kiri_classification", "kiri_old"))
          .forEach(key -> values.put(Key.tag(column, key), "true"));
      dice.some(List.of("main.bronze.a", "main.bronze.c"))
          .forEach(upstream -> values.put(Key.lineage(column, upstream), upstream));
      if (shared && dice.flip()) {
        values.put(Key.ledger(column), CommaList.join(dice.some(KEYS)));
      }
    }
    return FakeTable.of(columns, values);
  }
}
