package dev.kiri.planner.scope;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.InvalidInputException;
import dev.kiri.contracts.Layer;
import dev.kiri.contracts.Problem;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.config.BuiltInTag;
import dev.kiri.contracts.naming.AssetIndex;
import dev.kiri.contracts.naming.Edge;
import dev.kiri.contracts.naming.NamedAsset;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.Placer;
import dev.kiri.contracts.naming.Reference;
import dev.kiri.contracts.naming.TableName;
import dev.kiri.planner.AssetStore;
import dev.kiri.planner.Key;
import dev.kiri.planner.diff.Policy;
import dev.kiri.planner.diff.Subject;
import dev.kiri.planner.live.Dialect;
import dev.kiri.planner.live.Leftover;
import dev.kiri.planner.live.Need;
import dev.kiri.planner.live.TableState;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables that one run compares: those its contracts describe, and those that only carry its
 * mark.
 */
public final class Selection {
  private final AssetStore store;
  private final Placer placer;
  private final Dialect dialect;
  private final Policy policy;
  private final Filter filter;
  private final Exclusions exclusions;
  private final Map<TableName, NamedAsset> described = new HashMap<>();
  private final SortedMap<TableName, NamedAsset> selected = new TreeMap<>();
  private final Map<Long, Set<String>> columnsByAsset = new HashMap<>();
  private final List<Reference> withoutContract = new ArrayList<>();

  /** Throws {@link InvalidInputException} if assets cannot be placed, or share a table. */
  public Selection(
      AssetStore store,
      Placer placer,
      Dialect dialect,
      Policy policy,
      Filter filter,
      Exclusions exclusions) {
    this.store = store;
    this.placer = placer;
    this.dialect = dialect;
    this.policy = policy;
    this.filter = filter;
    this.exclusions = exclusions;
    List<NamedAsset> referred = filter.references().stream()
        .flatMap(reference -> resolve(reference).stream())
        .toList();
    // Named assets can clash only with their namesakes, so the rest of the estate stays unread.
    describe(
        scansCatalog()
            ? store.all()
            : store.named(referred.stream()
                .map(asset -> Names.fold(asset.header().name()))
                .toList()));
    described.forEach((table, asset) -> {
      if (filter.admits(asset.header())
          && (filter.references().isEmpty() || columnsByAsset.containsKey(asset.id()))) {
        selected.put(table, asset);
      }
    });
  }

  /** False if asking for {@link #tables()} by name covers everything. */
  public boolean scansCatalog() {
    return filter.references().isEmpty() || !withoutContract.isEmpty();
  }

  public Set<TableName> tables() {
    return Collections.unmodifiableSet(selected.keySet());
  }

  /** The catalogs of {@link #tables()}. */
  public Set<String> catalogs() {
    return selected.keySet().stream().map(TableName::catalog).collect(Collectors.toSet());
  }

  public Exclusions exclusions() {
    return exclusions;
  }

  /** The catalogs that the target reaches, with {@code *} for any text. */
  public String catalogPattern() {
    return dialect.stored(new TableName(placer.catalogPattern(), "", "")).catalog();
  }

  /** Loads the asset that describes one of {@link #tables()}. */
  public Subject subject(TableName table) {
    NamedAsset asset = requireNonNull(selected.get(table));
    List<Edge> edges =
        policy.aspects().contains(Aspect.LINEAGE) ? store.edgesInto(asset) : List.of();
    List<Subject.Upstream> lineage = edges.stream()
        .map(edge -> new Subject.Upstream(
            nameInLineage(edge.upstream()), edge.upstreamColumn(), edge.column(), edge.line()))
        .toList();
    Map<String, Need.Upstream> upstreams = new HashMap<>();
    edges.stream()
        .collect(Collectors.groupingBy(
            Edge::upstream,
            Collectors.flatMapping(
                edge -> Stream.ofNullable(edge.upstreamColumn()), Collectors.toSet())))
        .forEach((upstream, used) -> upstreams.put(
            nameInLineage(upstream),
            new Need.Upstream(
                upstream.header().status() == AssetHeader.Status.PLANNED,
                upstream.header().livesInCatalog() ? used : store.columnsFeeding(upstream))));
    return new Subject(
        table,
        asset.urn(),
        store.load(asset),
        lineage,
        columnsByAsset.getOrDefault(asset.id(), Set.of()),
        new Need(true, upstreams));
  }

  /** Whether a listed table is selected or could be extra, and so is worth reading. */
  public boolean mayConcern(TableName table) {
    return selected.containsKey(table)
        || (!described.containsKey(table) && !exclusions.cover(table));
  }

  /** Whether lineage that stands apart from any table is in scope and has no contract. */
  public boolean isExtra(Leftover leftover) {
    String urn = leftover.sourceUrn();
    if (!filter.references().isEmpty()) {
      return false;
    }
    if (urn != null) {
      return filter.admitsType(Layer.SOURCE.label(), false, false)
          && store.named(Reference.parse(urn).nameKeys()).stream()
              .noneMatch(asset -> asset.urn().equals(urn) && !asset.header().livesInCatalog());
    }
    TableName table = leftover.name();
    return filter.types().isEmpty()
        && !described.containsKey(table)
        && !exclusions.cover(table)
        && Names.wildcard(catalogPattern()).matcher(table.catalog()).matches();
  }

  /** Whether a live table is in scope, carries the project's mark and has no contract. */
  public boolean isExtra(TableState live) {
    String mark = live.mark();
    // A mark being taken over vouches only for described tables: the rest stay the other project's.
    return policy.mark().equals(mark)
        && !described.containsKey(live.name())
        && !exclusions.cover(live.name())
        && filter.admitsType(layerOf(live), true, live.view())
        && (filter.references().isEmpty()
            || withoutContract.stream().anyMatch(reference -> refersTo(reference, live)));
  }

  /**
   * Refuses a reference that named no asset unless it names exactly one of the extra tables found.
   */
  public void requireReferencesFound(Collection<TableState> extras) {
    for (Reference reference : withoutContract) {
      List<String> found = extras.stream()
          .filter(live -> refersTo(reference, live))
          .map(live -> live.name().toString())
          .sorted()
          .toList();
      if (found.isEmpty()) {
        throw new UsageException(
            "--urn '%s' matches no contract and no governed table; 'kiri catalog list' shows the assets"
                .formatted(reference.text()));
      }
      if (found.size() > 1) {
        throw new UsageException("'%s' is ambiguous; use one of: %s"
            .formatted(reference.text(), String.join(", ", found)));
      }
    }
  }

  /** As much of a table as a reference to it can name. */
  public TableState identityOf(TableState live) {
    String layer = layerOf(live);
    return new TableState(
        live.name(),
        live.view(),
        Map.of(),
        layer == null ? Map.of() : Map.of(layerKey(), layer),
        Map.of());
  }

  private Optional<NamedAsset> resolve(Reference reference) {
    Optional<NamedAsset> found =
        new AssetIndex(store.named(reference.nameKeys()), List.of(placer)).findOne(reference);
    if (found.isEmpty()) {
      withoutContract.add(reference);
      return found;
    }
    NamedAsset asset = found.get();
    if (!asset.header().livesInCatalog()) {
      throw new UsageException(
          "%s is no table: it takes part in lineage only".formatted(asset.urn()));
    }
    if (!filter.admits(asset.header())) {
      throw new UsageException(
          "--urn '%s' matches nothing of the --type given".formatted(reference.text()));
    }
    String typed = reference.column();
    Set<String> columns = typed == null
        ? Set.of()
        : Set.of(Names.fold(store.load(asset).requireColumn(typed).name()));
    columnsByAsset.merge(
        asset.id(),
        columns,
        (some, more) -> some.isEmpty() || more.isEmpty()
            ? Set.of()
            : Stream.concat(some.stream(), more.stream()).collect(Collectors.toSet()));
    return found;
  }

  private void describe(List<NamedAsset> assets) {
    List<Problem> problems = new ArrayList<>();
    for (NamedAsset asset : assets.stream()
        .filter(asset -> asset.header().livesInCatalog())
        .sorted(Comparator.comparing(asset -> asset.header().at()))
        .toList()) {
      try {
        TableName table = dialect.stored(placer.place(asset.header()));
        if (exclusions.cover(table)) {
          continue;
        }
        placer.requireInsideTarget(asset.header(), table);
        NamedAsset other = described.putIfAbsent(table, asset);
        if (other != null) {
          problems.add(Problem.error(
              asset.header().at(),
              "%s is already described at %s".formatted(table, other.header().at()),
              "describe each table once, or give one of the two another name or schema"));
        }
      } catch (InvalidInputException unplaced) {
        problems.addAll(unplaced.problems());
      }
    }
    if (!problems.isEmpty()) {
      throw new InvalidInputException(problems);
    }
  }

  private String nameInLineage(NamedAsset upstream) {
    return upstream.header().livesInCatalog()
        ? dialect.stored(placer.place(upstream.header())).toString()
        : upstream.urn();
  }

  private boolean refersTo(Reference reference, TableState live) {
    String type = requireNonNullElse(layerOf(live), live.view() ? "view" : "table");
    return reference.column() == null
        && reference.names(live.name())
        && (reference.type() == null || reference.type().equals(type));
  }

  private @Nullable String layerOf(TableState live) {
    return live.values().get(layerKey());
  }

  private Key layerKey() {
    return Key.tag(null, policy.governance().tagKey(BuiltInTag.LAYER));
  }
}
