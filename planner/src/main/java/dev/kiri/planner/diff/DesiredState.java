package dev.kiri.planner.diff;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.Tag;
import dev.kiri.contracts.naming.DottedPath;
import dev.kiri.contracts.naming.Edge;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.Reference;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.live.Storage;
import dev.kiri.planner.waiver.WaiverSubject;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An asset placed in a target, ready to be compared.
 *
 * @param upstreams by three-part name or, for an asset that is no table, by URN
 * @param unresolved what its lineage names and no contract describes
 * @param columns if not empty, the only columns in scope, folded
 */
public record DesiredState(
    ObjectId id,
    String urn,
    Asset asset,
    Map<String, Upstream> upstreams,
    List<Reference> unresolved,
    Set<String> columns) {

  /**
   * An asset that feeds this one.
   *
   * @param columns those that lineage uses; for an asset outside the catalog, the lineage of any
   *     table
   */
  public record Upstream(List<Edge> edges, boolean draft, Set<String> columns) {}

  /** The object as an offline plan takes it to be: built as described, and holding nothing. */
  public LiveState unannotated() {
    List<Structure.Member> columns = asset.columns().stream()
        .map(column -> unknown(
            column.name(),
            column.fieldDescriptions().keySet().stream().map(DottedPath::split).toList()))
        .toList();
    return LiveState.of(
        id,
        Map.of(),
        new Structure(columns, List.of(), List.of(), List.of()),
        Storage.of(
            asset.header().kind() == AssetHeader.Kind.VIEW ? "VIEW" : "MANAGED", "DELTA", ""),
        Map.of());
  }

  /** A column or field of unknown type, with fields at these paths. */
  private static Structure.Member unknown(String name, List<List<String>> paths) {
    Map<String, List<List<String>>> byField = paths.stream()
        .filter(path -> !path.isEmpty())
        .collect(Collectors.groupingBy(
            path -> path.get(0),
            TreeMap::new,
            Collectors.mapping(path -> path.subList(1, path.size()), Collectors.toList())));
    return new Structure.Member(
        name,
        byField.isEmpty() ? "unknown" : "struct",
        true,
        "",
        null,
        byField.entrySet().stream()
            .map(field -> unknown(field.getKey(), field.getValue()))
            .toList());
  }

  public WaiverSubject waiverSubject() {
    return WaiverSubject.described(id, urn, asset);
  }

  @Nullable
  String owner() {
    Stated owner = asset.owner();
    return owner == null ? null : owner.value();
  }

  Location at(int line) {
    return asset.header().at().atLine(line);
  }

  boolean covers(@Nullable String column) {
    return columns.isEmpty() || (column != null && columns.contains(Names.fold(column)));
  }

  /** Whether the run's aspects and columns take a value in. The mark belongs to every column. */
  boolean passesFilters(Key key, PlanOptions options) {
    return options.aspects().contains(key.aspect())
        && (key.equals(Key.MARK) || covers(key.column()));
  }

  /** Whether the contract has this tag, and notes that someone else set it. */
  public boolean leavesUnclaimed(Key key) {
    return key.isTag()
        && tagsOf(key.column()).anyMatch(tag -> tag.unclaimed() && tag.key().equals(key.name()));
  }

  /** The declared tags of a column in any spelling or, with null, of the object. */
  public Stream<Tag> tagsOf(@Nullable String column) {
    return column == null
        ? asset.tags().stream()
        : asset.columns().stream()
            .filter(declared -> declared.name().equalsIgnoreCase(column))
            .flatMap(declared -> declared.tags().stream());
  }

  /** Whether the contract still names a live edge, though nothing is known of its upstream. */
  boolean stillNames(Key key) {
    return key.isLineage()
        && !upstreams.containsKey(key.name())
        && unresolved.stream().anyMatch(reference -> reference.namesUpstream(key.name()));
  }
}
