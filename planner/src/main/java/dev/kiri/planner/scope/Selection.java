package dev.kiri.planner.scope;

import static java.util.Objects.requireNonNull;

import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.Layer;
import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.naming.NamedAsset;
import dev.kiri.contracts.naming.Placer;
import dev.kiri.contracts.naming.Reference;
import dev.kiri.contracts.naming.TableName;
import dev.kiri.contracts.naming.Urns;
import dev.kiri.planner.AssetStore;
import dev.kiri.planner.diff.Policy;
import dev.kiri.planner.diff.Subject;
import dev.kiri.planner.live.Dialect;
import dev.kiri.planner.live.Leftover;
import dev.kiri.planner.live.TableState;
import java.util.Collections;
import java.util.Map;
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
  /** Past this many tables, listing the catalog is cheaper than asking for each. */
  private static final int MOST_ASKED_BY_NAME = 100;

  private final AssetStore store;
  private final Placer placer;
  private final Dialect dialect;
  private final Policy policy;
  private final Filter filter;
  private final Exclusions exclusions;
  private final Subjects subjects;
  private final Map<TableName, NamedAsset> described;
  private final SortedMap<TableName, NamedAsset> selected = new TreeMap<>();
  private final References references;
  private final Set<TableName> wanted;

  /** The only tables that can be extra; null if any can. */
  private final @Nullable Set<TableName> mayBeExtra;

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
    this.subjects = new Subjects(store, placer, dialect, policy.aspects().contains(Aspect.LINEAGE));
    this.references = new References(filter, store, placer, policy.governance());
    // Named assets can clash only with their namesakes, so the rest of the estate stays unread.
    described = Described.tablesOf(
        admitsExtras() ? store.all() : store.named(references.names()),
        placer,
        dialect,
        exclusions);
    described.forEach((table, asset) -> {
      if (filter.admits(asset.header()) && inSubset(table, asset) && references.admit(asset)) {
        selected.put(table, asset);
      }
    });
    mayBeExtra = tablesOfSubset();
    wanted = mayBeExtra == null
        ? tables()
        : Stream.concat(selected.keySet().stream(), mayBeExtra.stream().filter(this::couldBeExtra))
            .collect(Collectors.toUnmodifiableSet());
  }

  /** False if asking for each of {@link #wanted()} covers everything. */
  public boolean scansCatalog() {
    return references.someLackAContract()
        || (admitsExtras() && mayBeExtra == null)
        || wanted().size() > MOST_ASKED_BY_NAME;
  }

  /** The selected tables that contracts describe. */
  public Set<TableName> tables() {
    return Collections.unmodifiableSet(selected.keySet());
  }

  /** Those, and the few others that are known to be worth asking for. */
  public Set<TableName> wanted() {
    return wanted;
  }

  /** The catalogs of {@link #tables()}. */
  public Set<String> catalogs() {
    return selected.keySet().stream().map(TableName::catalog).collect(Collectors.toSet());
  }

  public References references() {
    return references;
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
    return subjects.load(table, asset, references.columnsOf(asset));
  }

  /** Whether a listed table is selected or could be extra, and so is worth reading. */
  public boolean mayConcern(TableName table) {
    return selected.containsKey(table) || couldBeExtra(table);
  }

  /** Whether a live table is in scope, carries the project's mark and has no contract. */
  public boolean isExtra(TableState live) {
    // A mark being taken over vouches only for described tables: the rest stay the other project's.
    return policy.mark().equals(live.mark())
        && couldBeExtra(live.name())
        && filter.admitsType(references.layerOf(live), true, live.view())
        && references.admit(live);
  }

  /** Whether {@link #isExtra(Leftover)} can hold for any. */
  public boolean admitsLeftovers() {
    return filter.references().isEmpty();
  }

  /** Whether lineage that stands apart from any table is in scope and has no contract. */
  public boolean isExtra(Leftover leftover) {
    String urn = leftover.sourceUrn();
    if (urn == null) {
      return filter.types().isEmpty() && couldBeExtra(leftover.name());
    }
    boolean inSubset = filter.subset() instanceof Subset.Changed changed
        ? changed.former().stream()
            .anyMatch(header -> urn.equals(Urns.of(header.type(), header.name())))
        : mayBeExtra == null || mayBeExtra.contains(leftover.name());
    return inSubset
        && filter.admitsType(Layer.SOURCE.label(), false, false)
        && store.named(Reference.parse(urn).nameKeys()).stream()
            .noneMatch(asset -> asset.urn().equals(urn) && !asset.header().livesInCatalog());
  }

  private boolean admitsExtras() {
    return filter.references().isEmpty() || references.someLackAContract();
  }

  private boolean couldBeExtra(TableName table) {
    return admitsExtras()
        && !described.containsKey(table)
        && !exclusions.cover(table)
        && (mayBeExtra == null || mayBeExtra.contains(table))
        && placer.reaches(table.catalog());
  }

  private boolean inSubset(TableName table, NamedAsset asset) {
    if (filter.subset() instanceof Subset.Changed changed) {
      return changed.files().contains(asset.header().at().file());
    }
    return !(filter.subset() instanceof Subset.Tables named) || named.tables().contains(table);
  }

  private @Nullable Set<TableName> tablesOfSubset() {
    if (filter.subset() instanceof Subset.Changed changed) {
      return changed.former().stream()
          .filter(AssetHeader::livesInCatalog)
          .flatMap(header -> placer.tryPlace(header).stream())
          .map(dialect::stored)
          .collect(Collectors.toSet());
    }
    return filter.subset() instanceof Subset.Tables named ? named.tables() : null;
  }
}
