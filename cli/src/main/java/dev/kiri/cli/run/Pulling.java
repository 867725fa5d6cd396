package dev.kiri.cli.run;

import static java.util.Objects.requireNonNull;

import dev.kiri.catalog.LiveState;
import dev.kiri.catalog.PullExtent;
import dev.kiri.cli.report.PullReport;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.executor.Pull;
import dev.kiri.executor.pull.Explorer;
import dev.kiri.executor.pull.PullRequest;
import dev.kiri.planner.observed.Item;
import dev.kiri.planner.observed.Observed;
import dev.kiri.planner.observed.Source;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** One pull into the local catalog. Nothing is stored unless all of it was read. */
public record Pulling(LiveState state, TargetConfig config, Explorer explorer) {
  public PullReport run(PullRequest request) {
    Map<Item, String> stored = state.hashes();
    try (Intake intake = new Intake(stored)) {
      Pull.Result result =
          new Pull(explorer, request, stored.keySet()).run(config.concurrency(), intake::add);
      Predicate<Item> dropped = result.forgetting()::forgets;
      Set<Item> kept = result.seen().stream().filter(dropped.negate()).collect(Collectors.toSet());
      List<Item> forgotten = stored.keySet().stream().filter(dropped).toList();
      Map<Boolean, List<Item>> byWhetherStored = intake.differing().stream()
          .filter(kept::contains)
          .collect(Collectors.partitioningBy(stored::containsKey));
      List<Item> changed = requireNonNull(byWhetherStored.get(true));
      List<PullReport.ColumnChange> drift = changed.stream()
          .filter(item -> item.source() == Source.TABLES)
          .sorted(Comparator.comparing(Item::id))
          .flatMap(item -> PullReport.ColumnChange.between(
              (Observed.Table) state.find(item).orElseThrow(), (Observed.Table) intake.get(item)))
          .toList();
      PullExtent extent = PullExtent.of(config);
      boolean narrowed = !request.schemas().isEmpty() || !extent.isCoveredBy(request.catalogs());
      state.recordPull(
          new LiveState.Update(
              explorer.host(), config.type().label(), intake.rowsExcept(dropped), forgotten),
          result.metastoreId(),
          result.coverage(),
          extent,
          narrowed ? Set.of() : request.sources(),
          Instant.now());
      return new PullReport(
          config.name(),
          explorer.host(),
          request.sources(),
          kept,
          requireNonNull(byWhetherStored.get(false)),
          changed,
          forgotten,
          drift,
          result.coverage().unread());
    }
  }
}
