package dev.kiri.planner.diff;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.odcs.ContractReader;
import dev.kiri.planner.Change;
import dev.kiri.planner.ObjectPlan;
import dev.kiri.planner.live.Dialect;
import dev.kiri.planner.waiver.ObjectWaivers;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Plans a table of string columns from a contract's text. */
record Bench(PlanOptions options, Dialect dialect) {
  static final String MARK = "acme@prod";

  static Bench plain() {
    return new Bench(
        new PlanOptions(
            MARK, Governance.DEFAULT, true, EnumSet.allOf(Aspect.class), true, Set.of()),
        FakeDialect.sharing(50));
  }

  Bench with(Governance governance) {
    return new Bench(
        new PlanOptions(MARK, governance, true, options.aspects(), true, Set.of()), dialect);
  }

  Bench managing(Aspect aspect) {
    return new Bench(
        new PlanOptions(MARK, options.governance(), true, Set.of(aspect), true, Set.of()), dialect);
  }

  Bench withRoomOnColumns(int places) {
    return new Bench(options, new FakeDialect(Optional.of(new Dialect.TagLimits(50, places, 256))));
  }

  /** The keys are those of the contract's one object, in flow style. */
  DesiredState contract(String keys) {
    String text =
        "{apiVersion: v3.1.0, kind: DataContract, id: c, version: 1.0.0, status: active, schema: [{name: customer, %s}]}"
            .formatted(keys);
    ContractReader.Reading reading =
        new ContractReader(options.governance(), Map.of()).read("c.yaml", text.getBytes(UTF_8));
    assertThat(reading.problems()).noneMatch(problem -> problem.fails(false));
    return new DesiredState(
        FakeTable.NAME,
        "kiri:asset:table:customer",
        reading.assets().get(0),
        Map.of(),
        List.of(),
        Set.of());
  }

  ObjectPlan plan(String keys, Intent intent, FakeTable table) {
    Planner planner = new Planner(options, dialect, problem -> {});
    return planner.plan(planner.compare(contract(keys), intent, table.state()), table);
  }

  ObjectPlan plan(String keys, FakeTable table) {
    return plan(keys, new Intent.Everything(), table);
  }

  /** A bare table after a push. */
  FakeTable pushed(String keys, String... columns) {
    FakeTable bare = FakeTable.of(List.of(columns), Map.of());
    return bare.after(plan(keys, bare).changes());
  }

  /** The plan of a pull request from one contract to another. */
  ObjectPlan pullRequest(Bench then, String base, String keys, FakeTable table) {
    return plan(
        keys,
        new SinceBase(
            new SinceBase.Base(
                then.contract(base),
                then.options,
                true,
                (upstream, column) -> true,
                ObjectWaivers.NONE),
            contract(keys),
            options,
            dialect,
            true),
        table);
  }

  static List<String> lines(List<Change> changes) {
    return changes.stream()
        .map(change -> "%s%s=%s%s"
            .formatted(
                change.key().column() == null ? "" : change.key().column() + " ",
                change.key().field(),
                change.after(),
                change.risk() == null ? "" : " " + change.risk().label()))
        .toList();
  }
}
