package dev.kiri.executor.pull;

import static dev.kiri.executor.live.TargetException.unlessForbidden;

import dev.kiri.contracts.Suggestions;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.TargetException;
import dev.kiri.executor.work.Workers;
import dev.kiri.planner.observed.EvictionRule;
import dev.kiri.planner.observed.ObservationId;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;
import dev.kiri.planner.observed.PullCoverage;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a catalog, and works out what earlier pulls knew that is no longer so. */
public final class Pull {
  private static final List<ObservationKind> UNDER_CATALOG = List.of(
      ObservationKind.SCHEMAS,
      ObservationKind.TABLES,
      ObservationKind.KEYS,
      ObservationKind.TAGS,
      ObservationKind.MODELS,
      ObservationKind.MODEL_TAGS);

  /**
   * What a whole pull saw.
   *
   * @param forgetting says which items, old or new, are not to be kept
   */
  public record Result(
      String metastoreId,
      Set<ObservationId> seen,
      PullCoverage coverage,
      EvictionRule forgetting) {}

  private final Explorer explorer;
  private final PullScope request;
  private final Set<ObservationId> known;

  /** The known items are those that earlier reads stored. */
  public Pull(Explorer explorer, PullScope request, Set<ObservationId> known) {
    this.explorer = explorer;
    this.request = request;
    this.known = known;
  }

  /**
   * Hands over each item from several threads. Throws if anything fails other than by being
   * forbidden.
   */
  public Result run(int concurrency, Consumer<Observed> sink) {
    try (Workers workers = new Workers(concurrency)) {
      Explorer.Lacking lacking = explorer.lacks();
      PullContext harvest = new PullContext(request, lacking.sources(), workers::submit, sink);
      lacking.sources().forEach(source -> harvest.notRead(source, ObjectId.ROOT, lacking.reason()));
      List<Observed.Container> catalogs = explorer.catalogs();
      requireFound(
          "catalog",
          request.catalogs(),
          catalogs.stream().map(catalog -> catalog.place().catalog()).toList(),
          knownPlaces().map(ObjectId::catalog),
          String::equalsIgnoreCase);
      requireSomeCatalog(catalogs);
      Queue<String> schemas = new ConcurrentLinkedQueue<>();
      catalogs.stream()
          .filter(catalog -> request.coversCatalog(catalog.place().catalog()))
          .forEach(catalog -> readCatalog(catalog, harvest, schemas));
      explorer.readShared(harvest);
      workers.await();
      if (harvest.unread().stream().noneMatch(gap -> gap.source() == ObservationKind.SCHEMAS)) {
        requireFound(
            "schema",
            request.schemas(),
            schemas,
            knownPlaces().map(ObjectId::schema),
            PullScope::isWithin);
      }
      Map<ObservationKind, Set<ObjectId>> asked = asked(harvest.seen());
      Set<ObjectId> gone = ConcurrentHashMap.newKeySet();
      EvictionRule listed =
          new EvictionRule(harvest.seen(), new PullCoverage(asked, harvest.unread()), Set.of());
      known.stream().filter(listed::suspects).forEach(object -> settle(object, harvest, gone));
      harvest.seen().stream()
          .filter(item -> item.source() == ObservationKind.LINEAGE)
          .flatMap(ObservationId::ends)
          .map(end -> ObservationId.at(ObservationKind.TABLES, end))
          .distinct()
          .filter(table -> listed.suspects(table) && !known.contains(table))
          .forEach(table -> workers.submit(() -> settleEndOfFlow(table, gone)));
      workers.await();
      PullCoverage coverage = new PullCoverage(asked, harvest.unread());
      return new Result(
          explorer.metastoreId(),
          harvest.seen(),
          coverage,
          new EvictionRule(harvest.seen(), coverage, gone));
    }
  }

  private void readCatalog(
      Observed.Container catalog, PullContext harvest, Queue<String> schemaNames) {
    harvest.found(catalog);
    explorer.readCatalog(catalog.place(), harvest);
    harvest.read(catalog.place(), UNDER_CATALOG, () -> {
      for (Observed.Container schema : explorer.schemas(catalog.place().catalog())) {
        schemaNames.add(schema.place().schema());
        if (request.coversSchema(schema.place().schema())) {
          harvest.found(schema);
          explorer.readSchema(schema.place(), harvest);
        }
      }
    });
  }

  /**
   * A listing also leaves out what is merely hidden, so only an answer by name makes an object
   * gone.
   */
  private void settle(ObservationId object, PullContext harvest, Set<ObjectId> gone) {
    if (request.excludes(object.place())) {
      gone.add(object.place());
      return;
    }
    List<ObservationKind> within = switch (object.source()) {
      case CATALOGS -> List.copyOf(EnumSet.complementOf(EnumSet.of(ObservationKind.TAG_POLICIES)));
      case SCHEMAS -> UNDER_CATALOG;
      default -> List.of(object.source());
    };
    harvest.read(object.place(), within, () -> {
      if (explorer.exists(object)) {
        throw new TargetException(
            TargetException.Reason.FORBIDDEN, "it exists, but the listing no longer shows it");
      }
      gone.add(object.place());
    });
  }

  /**
   * Lineage also names tables that were never listed. PII can pass through one that is only hidden.
   */
  private void settleEndOfFlow(ObservationId table, Set<ObjectId> gone) {
    if (!unlessForbidden(() -> explorer.exists(table), hidden -> true)) {
      gone.add(table.place());
    }
  }

  /** A listing leaves out what is forbidden, so an empty one must not pass for an empty catalog. */
  private void requireSomeCatalog(List<Observed.Container> catalogs) {
    if (Stream.concat(catalogs.stream().map(Observed::place), knownPlaces())
        .map(ObjectId::catalog)
        .noneMatch(request::coversCatalog)) {
      throw new TargetException(
          TargetException.Reason.FAILED,
          explorer.host()
              + " shows no catalog that the target reaches; check its 'catalog' and 'exclude', and grant USE CATALOG");
    }
  }

  private Map<ObservationKind, Set<ObjectId>> asked(Set<ObservationId> seen) {
    Set<ObjectId> catalogs = new TreeSet<>();
    Set<ObjectId> scope = new TreeSet<>();
    Stream.concat(
            knownPlaces(),
            seen.stream().filter(item -> item.source().holdsObjects()).map(ObservationId::place))
        .filter(place -> request.coversCatalog(place.catalog()))
        .forEach(place -> {
          catalogs.add(ObjectId.ofCatalog(place.catalog()));
          if (request.coversSchema(place.schema())) {
            scope.add(
                request.schemas().isEmpty()
                    ? ObjectId.ofCatalog(place.catalog())
                    : ObjectId.ofSchema(place.catalog(), place.schema()));
          }
        });
    Map<ObservationKind, Set<ObjectId>> asked = new EnumMap<>(ObservationKind.class);
    for (ObservationKind source : request.sources()) {
      Set<ObjectId> places = source == ObservationKind.CATALOGS ? catalogs : scope;
      asked.put(source, source == ObservationKind.TAG_POLICIES ? Set.of(ObjectId.ROOT) : places);
    }
    return asked;
  }

  private Stream<ObjectId> knownPlaces() {
    return known.stream().filter(item -> item.source().holdsObjects()).map(ObservationId::place);
  }

  /** A name that an earlier pull knew may have been dropped since, and is no mistake. */
  private void requireFound(
      String what,
      List<String> typed,
      Collection<String> live,
      Stream<String> earlier,
      BiPredicate<String, String> matches) {
    Set<String> names = Stream.concat(live.stream(), earlier).collect(Collectors.toSet());
    for (String name : typed) {
      if (names.stream().noneMatch(candidate -> matches.test(candidate, name))) {
        throw new UsageException("%s shows no %s '%s'%s"
            .formatted(explorer.host(), what, name, Suggestions.hint(name, live)));
      }
    }
  }
}
