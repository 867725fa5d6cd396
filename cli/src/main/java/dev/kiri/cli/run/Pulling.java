package dev.kiri.cli.run;

import static java.util.Objects.requireNonNull;

import dev.kiri.catalog.PullExtent;
import dev.kiri.catalog.StoredObservations;
import dev.kiri.cli.report.PullReport;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.executor.pull.Explorer;
import dev.kiri.executor.pull.Pull;
import dev.kiri.executor.pull.PullScope;
import dev.kiri.planner.observed.ObservationId;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** One pull into the local catalog. Nothing is stored unless all of it was read. */
public record Pulling(StoredObservations state, TargetConfig config, Explorer explorer) {
  public PullReport run(PullScope request) {
    Map<ObservationId, String> stored = state.hashes();
    try (ObservationBuffer intake = new ObservationBuffer(stored)) {
      Pull.Result result =
          new Pull(explorer, request, stored.keySet()).run(config.concurrency(), intake::add);
      Predicate<ObservationId> dropped = result.forgetting()::forgets;
      Set<ObservationId> kept =
          result.seen().stream().filter(dropped.negate()).collect(Collectors.toSet());
      List<ObservationId> forgotten = stored.keySet().stream().filter(dropped).toList();
      Map<Boolean, List<ObservationId>> byWhetherStored = intake.differing().stream()
          .filter(kept::contains)
          .collect(Collectors.partitioningBy(stored::containsKey));
      List<ObservationId> changed = requireNonNull(byWhetherStored.get(true));
      List<PullReport.ColumnChange> drift = changed.stream()
          .filter(item -> item.source() == ObservationKind.TABLES)
          .sorted(Comparator.comparing(ObservationId::id))
          .flatMap(item -> PullReport.ColumnChange.between(
              (Observed.Table) state.find(item).orElseThrow(), (Observed.Table) intake.get(item)))
          .toList();
      PullExtent extent = PullExtent.of(config);
      boolean narrowed = !request.schemas().isEmpty() || !extent.isCoveredBy(request.catalogs());
      state.recordPull(
          new StoredObservations.Update(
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
