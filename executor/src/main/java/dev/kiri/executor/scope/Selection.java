package dev.kiri.executor.scope;

import static java.util.Objects.requireNonNull;

import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.InvalidInputException;
import dev.kiri.contracts.Layer;
import dev.kiri.contracts.Problem;
import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.naming.NamedAsset;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.contracts.naming.Placer;
import dev.kiri.contracts.naming.Reference;
import dev.kiri.planner.Finding;
import dev.kiri.planner.diff.DesiredState;
import dev.kiri.planner.diff.Intent;
import dev.kiri.planner.diff.PlanOptions;
import dev.kiri.planner.diff.SinceBase;
import dev.kiri.planner.live.Dialect;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.scope.ContractChanges;
import dev.kiri.planner.scope.DescribedObjects;
import dev.kiri.planner.scope.Exclusions;
import dev.kiri.planner.scope.ObjectSketch;
import dev.kiri.planner.waiver.WaiverSubject;
import dev.kiri.planner.waiver.Waivers;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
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
  private final PlanOptions options;
  private final Filter filter;
  private final Exclusions exclusions;
  private final DesiredStates desiredStates;
  private final Map<ObjectId, NamedAsset> described;
  private final SortedMap<ObjectId, NamedAsset> selected = new TreeMap<>();
  private final Map<ObjectId, NamedAsset> excluded = new HashMap<>();
  private final Set<String> describedSchemas;
  private final References references;
  private final Set<ObjectId> wanted;

  /** The only tables that can be extra; null if any can. */
  private final @Nullable Set<ObjectId> mayBeExtra;

  /** Throws {@link InvalidInputException} if assets cannot be placed, or share a table. */
  public Selection(TargetScope scope, Dialect dialect, AssetStore store, Filter filter) {
    this.store = store;
    this.placer = scope.placer();
    this.dialect = dialect;
    this.options = scope.options();
    this.filter = filter;
    this.exclusions = scope.exclusions();
    this.desiredStates = new DesiredStates(store, scope, dialect);
    this.references = new References(filter, store, placer, options.governance());
    // Named assets can clash only with their namesakes, so the rest of the estate stays unread.
    List<NamedAsset> assets = admitsExtras() || filter.subset() instanceof Subset.Changed
        ? store.all()
        : store.named(references.names());
    described = DescribedObjects.tablesOf(assets, placer, dialect, exclusions);
    describedSchemas =
        described.keySet().stream().map(ObjectId::schema).collect(Collectors.toSet());
    if (options.prune() && described.size() < assets.size()) {
      assets.stream()
          .filter(asset -> asset.header().livesInCatalog())
          .forEach(asset -> placer
              .tryPlace(asset.header())
              .map(dialect::stored)
              .filter(exclusions::cover)
              .ifPresent(id -> excluded.put(id, asset)));
    }
    BiPredicate<ObjectId, NamedAsset> inSubset = subsetAmong(assets);
    described.forEach((id, asset) -> {
      if (filter.admits(asset.header()) && references.admit(asset) && inSubset.test(id, asset)) {
        selected.put(id, asset);
      }
    });
    mayBeExtra = tablesOfSubset();
    wanted = mayBeExtra == null
        ? ids()
        : Stream.concat(selected.keySet().stream(), mayBeExtra.stream().filter(this::couldBeExtra))
            .collect(Collectors.toUnmodifiableSet());
  }

  /** False if asking for each of {@link #wanted()} covers everything. */
  public boolean scansCatalog() {
    return references.someLackAContract()
        || (admitsExtras() && (mayBeExtra == null || lifted().has(Finding.Kind.EXTRA.label())))
        || wanted().size() > MOST_ASKED_BY_NAME;
  }

  /** The selected tables that contracts describe. */
  public Set<ObjectId> ids() {
    return Collections.unmodifiableSet(selected.keySet());
  }

  /** Those, and the few others that are known to be worth asking for. */
  public Set<ObjectId> wanted() {
    return wanted;
  }

  /** The catalogs of {@link #ids()}. */
  public Set<String> catalogs() {
    return selected.keySet().stream().map(ObjectId::catalog).collect(Collectors.toSet());
  }

  /** Doubts about where the selected tables are. */
  public List<Problem> warnings() {
    return selected.values().stream()
        .flatMap(asset -> placer.doubtAbout(asset.header()).stream())
        .toList();
  }

  public References references() {
    return references;
  }

  public Exclusions exclusions() {
    return exclusions;
  }

  /** The catalogs that the target reaches, with {@code *} for any text. */
  public String catalogPattern() {
    return dialect.stored(ObjectId.ofCatalog(placer.catalogPattern())).catalog();
  }

  /** Every table that a contract describes, selected or not. Complete wherever one can be extra. */
  public Set<ObjectId> described() {
    return Collections.unmodifiableSet(described.keySet());
  }

  /** Loads the asset that describes one of {@link #described()}. */
  public DesiredState desiredState(ObjectId id) {
    NamedAsset asset = requireNonNull(described.get(id));
    return desiredStates.load(id, asset, references.columnsOf(asset));
  }

  /**
   * Those and, in a run that prunes, the tables that a contract describes and the target excludes.
   */
  public Set<ObjectId> describedOrExcluded() {
    return Stream.concat(described.keySet().stream(), excluded.keySet().stream())
        .collect(Collectors.toSet());
  }

  /** Of one of {@link #describedOrExcluded()}. */
  public ObjectSketch sketch(ObjectId id) {
    return ObjectSketch.of(
        id, store.load(requireNonNull(described.getOrDefault(id, excluded.get(id)))));
  }

  /** Which values of a described table the run is about. */
  public Intent intentFor(DesiredState desired) {
    return filter.subset() instanceof Subset.Changed changed
        ? since(changed, desired)
        : intentFor(desired.id());
  }

  /** The same for a table that no contract describes. */
  public Intent intentFor(ObjectId id) {
    return filter.subset() instanceof Subset.Saved saved
        ? saved.reviewed().apply(id)
        : new Intent.Everything();
  }

  /** What a pull request means beyond the calls of its plan. */
  public ContractChanges contractChanges(Set<Aspect> managed) {
    return filter.subset() instanceof Subset.Changed changed
        ? new ContractDiff(changed.base(), this, store, dialect).run(placer, managed)
        : ContractChanges.NONE;
  }

  /** Whether the filters let in a table that the merge base described. */
  boolean admitsFormer(ObjectId id, AssetHeader former) {
    return described.containsKey(id)
        ? selected.containsKey(id)
        : filter.references().isEmpty() && filter.admits(former);
  }

  /** Whether a listed object is selected or could be extra, and so is worth reading. */
  public boolean mayConcern(ObjectId id) {
    return switch (id.kind()) {
      case SOURCE -> admitsEverySource();
      case LINEAGE -> filter.types().isEmpty() && couldBeExtra(id.subject());
      default -> selected.containsKey(id) || couldBeExtra(id);
    };
  }

  public boolean mayConcern(ObjectKind kind) {
    return filter.mayAdmit(kind);
  }

  /** Whether a live object is in scope, is the project's and has no contract. */
  public boolean isExtra(LiveState live) {
    return switch (live.id().kind()) {
      // A target lists only the project's own objects of these two kinds.
      case SOURCE ->
        live.values().keySet().stream()
            .allMatch(edge -> isUndescribedSource(live.id(), edge.name()));
      case LINEAGE -> true;
      // A mark being taken over vouches only for described objects: the rest stay the other
      // project's.
      default ->
        options.mark().equals(live.mark())
            && couldBeExtra(live.id())
            && filter.admitsType(references.layerOf(live), References.kindOf(live))
            && references.admit(live);
    };
  }

  /** Whether lineage that stands apart from any table can be extra. */
  public boolean admitsLineageObjects() {
    return filter.references().isEmpty() && options.aspects().contains(Aspect.LINEAGE);
  }

  /** Whether no filter can hide the object of a source. */
  public boolean admitsEverySource() {
    return filter.references().isEmpty() && filter.admitsType(Layer.SOURCE.label(), null);
  }

  private boolean isUndescribedSource(ObjectId id, String urn) {
    boolean inSubset = filter.subset() instanceof Subset.Changed changed
        ? changed.base().assets().stream().anyMatch(asset -> urn.equals(asset.urn()))
        : mayBeExtra == null || mayBeExtra.contains(id);
    return inSubset
        && store.named(Reference.parse(urn).nameKeys()).stream()
            .noneMatch(asset -> asset.urn().equals(urn) && !asset.header().isTable());
  }

  private boolean admitsExtras() {
    return filter.references().isEmpty() || references.someLackAContract();
  }

  private boolean couldBeExtra(ObjectId id) {
    return admitsExtras()
        && id.kind() != ObjectKind.SOURCE
        && !described.containsKey(id)
        && !exclusions.cover(id)
        && (mayBeExtra == null
            ? !isLikelyAnothers(id)
            : mayBeExtra.contains(id) || wasWaivedAsExtra(id))
        && placer.reaches(id.catalog())
        && !placer.isShared(id);
  }

  /** Developers who share a target share its mark, so only the schema tells their tables apart. */
  private boolean isLikelyAnothers(ObjectId id) {
    return placer
        .wrapper()
        .filter(wrapper -> wrapper.isLikelyAnothers(id.schema(), describedSchemas))
        .isPresent();
  }

  private boolean wasWaivedAsExtra(ObjectId id) {
    // Its layer, which a URN for it holds, is not known before it is read.
    return Stream.concat(Stream.of(Layer.values()).map(Layer::label), Stream.of("table", "view"))
        .map(type -> lifted().on(WaiverSubject.undescribed(id, type, false)))
        .anyMatch(waivers -> waivers.has(Finding.Kind.EXTRA.label()));
  }

  private Waivers lifted() {
    return filter.subset() instanceof Subset.Changed changed ? changed.lifted() : Waivers.NONE;
  }

  private BiPredicate<ObjectId, NamedAsset> subsetAmong(List<NamedAsset> assets) {
    if (!(filter.subset() instanceof Subset.Changed changed)) {
      return (id, asset) ->
          !(filter.subset() instanceof Subset.Saved saved) || saved.ids().contains(id);
    }
    Set<String> downstream = changed.base().downstreamOfChanges(store, assets, changed.files());
    return (id, asset) -> changed.files().contains(asset.header().at().file())
        || !changed
            .lifted()
            .on(WaiverSubject.described(id, asset.urn(), asset.header()))
            .isEmpty()
        || (changed.settingsDiffer() && !changed.partial())
        || ((changed.settingsDiffer() || downstream.contains(asset.urn()))
            && !since(changed, desiredState(id)).changesNothing());
  }

  private SinceBase since(Subset.Changed changed, DesiredState desired) {
    Baseline base = changed.base();
    return new SinceBase(
        new SinceBase.Base(
            base.desiredState(desired.id()),
            base.options(),
            changed.traced().test(desired.asset().header().at().file()),
            base::expects,
            changed.lifted().on(desired.waiverSubject())),
        desired,
        options,
        dialect,
        changed.partial());
  }

  private @Nullable Set<ObjectId> tablesOfSubset() {
    if (filter.subset() instanceof Subset.Changed changed) {
      return changed.settingsDiffer() && !changed.partial()
          ? null
          : changed.base().ids().keySet();
    }
    return filter.subset() instanceof Subset.Saved saved ? saved.ids() : null;
  }
}
