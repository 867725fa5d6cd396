package dev.kiri.planner.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Column;
import dev.kiri.contracts.Description;
import dev.kiri.contracts.Pii;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Tag;
import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.naming.Names;
import dev.kiri.planner.Change;
import dev.kiri.planner.CommaList;
import dev.kiri.planner.Key;
import dev.kiri.planner.Risk;
import dev.kiri.planner.TablePlan;
import dev.kiri.planner.live.Need;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class PlannerPropertyTest {
  private static final int CASES = 1_500;
  private static final String MARK = "acme@prod";
  private static final List<String> COLUMNS = List.of("id", "Email", "first name", "a.b");
  private static final List<String> KEYS = List.of("tier", "cost", "hold", "team");
  private static final List<String> VALUES = List.of("", "gold", "it's", "refused");

  private record Case(
      Planner planner, Policy policy, Subject subject, FakeTable table, boolean shared) {
    TablePlan plan(FakeTable live) {
      return planner.plan(planner.compare(subject, live.state()), live);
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
      Case one = randomCase(new Random(seed));
      List<Change> changes = one.plan(one.table()).changes();
      FakeTable after = one.table().after(changes);
      withChanges += changes.isEmpty() ? 0 : 1;

      assertThat(one.plan(after).calls()).as("seed %s", seed).isEmpty();
      for (Change change : changes) {
        Key key = change.key();
        assertThat(one.policy().aspects()).as("seed %s", seed).contains(key.aspect());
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
    for (int seed = 0; seed < CASES / 5; seed++) {
      Case one = randomCase(new Random(seed));
      List<Change> changes = one.plan(one.table()).changes();
      FakeTable finished = one.table().after(changes);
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
  }

  @Test
  void pruningRemovesAllThatIsKirisWithTheMarkLast() {
    for (int seed = 0; seed < CASES / 5; seed++) {
      Case one = randomCase(new Random(seed));
      FakeTable governed = one.table().after(one.plan(one.table()).changes());
      if (!MARK.equals(governed.state().mark())) {
        continue;
      }
      Policy pruning =
          new Policy(MARK, Governance.DEFAULT, true, EnumSet.allOf(Aspect.class), true, Set.of());
      Planner planner = new Planner(
          pruning,
          one.shared() ? FakeDialect.sharing(50) : new FakeDialect(Optional.empty()),
          problem -> {});
      List<Change> changes =
          planner.plan(planner.compareExtra(governed.state()), governed).changes();

      assertThat(changes.get(changes.size() - 1).key()).as("seed %s", seed).isEqualTo(Key.MARK);
      assertThat(governed.after(changes).state().values().keySet())
          .as("seed %s", seed)
          .containsExactlyInAnyOrderElementsOf(governed.state().values().keySet().stream()
              .filter(key -> key.aspect() == Aspect.COMMENTS
                  || key.aspect() == Aspect.OWNER
                  || one.isForeign(key, governed))
              .toList());
    }
  }

  private static Case randomCase(Random random) {
    boolean shared = random.nextBoolean();
    Set<Aspect> aspects = random.nextInt(4) == 0
        ? Set.copyOf(some(random, List.of(Aspect.values())))
        : EnumSet.allOf(Aspect.class);
    Policy policy = new Policy(
        MARK,
        Governance.DEFAULT,
        random.nextBoolean(),
        aspects,
        random.nextBoolean(),
        Set.of("old@prod"));
    Planner planner = new Planner(
        policy,
        shared ? FakeDialect.sharing(50) : new FakeDialect(Optional.empty()),
        problem -> {});
    return new Case(planner, policy, randomSubject(random), randomTable(random, shared), shared);
  }

  private static Subject randomSubject(Random random) {
    List<Column> columns = some(random, COLUMNS).stream()
        .map(name -> Names.fold(name))
        .map(name -> new Column(
            name,
            name,
            2,
            "string",
            null,
            false,
            description(random),
            classification(random),
            random.nextBoolean(),
            pii(random),
            null,
            tags(random)))
        .toList();
    Asset asset = new Asset(
        Samples.HEADER,
        new Stated("customer", 1),
        null,
        description(random),
        classification(random),
        pii(random),
        null,
        random.nextBoolean() ? new Stated("owners", 1) : null,
        tags(random),
        columns,
        List.of());
    List<Subject.Upstream> lineage = new ArrayList<>();
    for (String upstream : some(random, List.of("main.bronze.a", "main.bronze.b"))) {
      lineage.add(new Subject.Upstream(upstream, null, null, 3));
      some(random, columns)
          .forEach(column ->
              lineage.add(new Subject.Upstream(upstream, pick(random, COLUMNS), column.name(), 3)));
    }
    return new Subject(
        FakeTable.NAME,
        "kiri:asset:silver:customer",
        asset,
        lineage,
        List.of(),
        Set.of(),
        Need.WHOLE);
  }

  private static FakeTable randomTable(Random random, boolean shared) {
    List<String> columns = some(random, COLUMNS);
    Map<Key, String> values = new HashMap<>();
    if (random.nextBoolean()) {
      values.put(Key.MARK, pick(random, List.of(MARK, MARK, "old@prod", "other@prod")));
    }
    if (random.nextBoolean()) {
      values.put(Key.OWNER, "someone");
    }
    List<String> objects = new ArrayList<>(columns);
    objects.add(null);
    for (String column : objects) {
      if (random.nextBoolean()) {
        values.put(Key.comment(column), "By hand.");
      }
      some(random, KEYS).forEach(key -> values.put(Key.tag(column, key), pick(random, VALUES)));
      some(random, List.of("kiri_is_pii", "kiri_classification", "kiri_old"))
          .forEach(key -> values.put(Key.tag(column, key), "true"));
      some(random, List.of("main.bronze.a", "main.bronze.c"))
          .forEach(upstream -> values.put(Key.lineage(column, upstream), upstream));
      if (shared && random.nextBoolean()) {
        values.put(Key.ledger(column), CommaList.join(some(random, KEYS)));
      }
    }
    return FakeTable.of(columns, values);
  }

  private static Description description(Random random) {
    return random.nextBoolean()
        ? null
        : new Description(pick(random, List.of("", "By hand.", "Declared.")), new TreeMap<>(), 1);
  }

  private static Stated classification(Random random) {
    return random.nextBoolean()
        ? null
        : new Stated(pick(random, Governance.DEFAULT.classifications()), 1);
  }

  private static Pii pii(Random random) {
    return random.nextBoolean() ? null : new Pii(some(random, List.of("email", "name")), false, 1);
  }

  private static List<Tag> tags(Random random) {
    return some(random, KEYS).stream()
        .map(key -> new Tag(key, pick(random, VALUES), 1))
        .toList();
  }

  private static <T> List<T> some(Random random, List<T> choices) {
    return choices.stream().filter(choice -> random.nextInt(5) < 3).toList();
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
