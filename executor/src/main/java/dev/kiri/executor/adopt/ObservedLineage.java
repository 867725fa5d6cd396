package dev.kiri.executor.adopt;

import static dev.kiri.executor.live.TargetException.unlessForbidden;

import dev.kiri.contracts.LineageRef;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.Urns;
import dev.kiri.executor.live.PullContext;
import dev.kiri.executor.live.PullScope;
import dev.kiri.executor.live.ReadOptions;
import dev.kiri.executor.live.Target;
import dev.kiri.executor.scope.TargetSession;
import dev.kiri.planner.RunOutcome;
import dev.kiri.planner.SystemTags;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;
import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The flows that a catalog saw into its tables in the period that a pull reads by default. */
final class ObservedLineage {
  private static final int DAYS = 30;

  private final Target target;
  private final Map<ObjectId, Queue<Observed.Flow>> byTable = new ConcurrentHashMap<>();

  /** Empty for a table that is gone, and without columns for one that kiri may not see. */
  private final Map<ObjectId, Optional<Set<String>>> upstreamColumns = new ConcurrentHashMap<>();

  private final TargetSession session;
  private final Clock clock;
  private final Consumer<String> warnings;

  ObservedLineage(TargetSession session, Clock clock, Consumer<String> warnings) {
    this.session = session;
    this.target = session.target();
    this.clock = clock;
    this.warnings = warnings;
  }

  /** Unknown if the catalog has such flows and refuses to show them. */
  RunOutcome read(Collection<String> catalogs) {
    if (target.lacks().kinds().contains(ObservationKind.LINEAGE)) {
      warnings.accept("%s shows no observed lineage, so none is declared: %s"
          .formatted(session.title(), target.lacks().reason()));
      return RunOutcome.PASSED;
    }
    PullScope scope = new PullScope(
        List.copyOf(catalogs),
        catalog -> true,
        List.of(),
        session.scope().exclusions(),
        Set.of(ObservationKind.LINEAGE),
        SystemTags.DEFAULT,
        LocalDate.now(clock).minusDays(DAYS));
    PullContext pull = new PullContext(scope, target.lacks(), Runnable::run, observed -> {
      if (observed instanceof Observed.Flow flow) {
        byTable
            .computeIfAbsent(flow.place(), unused -> new ConcurrentLinkedQueue<>())
            .add(flow);
      }
    });
    catalogs.forEach(catalog -> target.observe(ObjectId.ofCatalog(catalog), pull));
    pull.unread()
        .forEach(gap -> warnings.accept(
            "the lineage of %s cannot be read: %s".formatted(gap.place(), gap.reason())));
    return pull.unread().isEmpty() ? RunOutcome.PASSED : RunOutcome.UNKNOWN;
  }

  /**
   * As a contract names them, without the tables that have been dropped since. A column that names
   * one source must name all, so it gets none if one is its own table or a dropped column.
   */
  List<LineageRef> into(LiveState table) {
    List<LineageRef> lineage = new ArrayList<>();
    Set<String> partlyKnown = new HashSet<>();
    for (Observed.Flow flow : byTable.getOrDefault(table.id(), new ArrayDeque<>())) {
      Optional<String> column = spell(flow.column(), table.columnTypes().keySet());
      if (flow.upstream().equals(table.id())) {
        column
            .filter(name -> !name.equalsIgnoreCase(flow.upstreamColumn()))
            .ifPresent(partlyKnown::add);
        continue;
      }
      columnsOf(flow.upstream()).ifPresent(columns -> {
        String upstream = flow.upstream().toString();
        lineage.add(new LineageRef(upstream, null, false, 0));
        Optional<String> source = columns.isEmpty()
            ? Optional.ofNullable(flow.upstreamColumn())
            : spell(flow.upstreamColumn(), columns);
        column.ifPresent(name -> source.ifPresentOrElse(
            from -> lineage.add(new LineageRef(Urns.ofColumn(upstream, from), name, true, 0)),
            () -> partlyKnown.add(name)));
      });
    }
    return lineage.stream()
        .filter(edge -> !partlyKnown.contains(edge.column()))
        .distinct()
        .sorted(Comparator.comparing(LineageRef::text))
        .toList();
  }

  private Optional<Set<String>> columnsOf(ObjectId upstream) {
    return upstreamColumns.computeIfAbsent(
        upstream,
        id -> unlessForbidden(
            () -> target
                .read(id, ReadOptions.BASIC)
                .map(object -> object.state().columnTypes().keySet()),
            hidden -> Optional.of(Set.of())));
  }

  private static Optional<String> spell(@Nullable String column, Set<String> columns) {
    return columns.stream().filter(name -> name.equalsIgnoreCase(column)).findFirst();
  }
}
