package dev.kiri.planner.scope;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.config.BuiltInTag;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.config.PiiMarks;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.LiveState;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Enough of a described object to guess whether it is another under a new name, which contracts do
 * not say.
 *
 * @param comment empty if it has none
 * @param columns folded
 */
public record ObjectSketch(
    ObjectId id,
    AssetHeader header,
    @Nullable String contractId,
    String comment,
    Set<String> columns) {
  public static ObjectSketch of(ObjectId id, Asset asset) {
    Stated contract = asset.contractId();
    return new ObjectSketch(
        id,
        asset.header(),
        contract == null ? null : contract.value(),
        asset.description() == null ? "" : asset.description().comment(),
        asset.columns().stream()
            .map(column -> Names.fold(column.name()))
            .collect(Collectors.toUnmodifiableSet()));
  }

  /**
   * Whether an object may be a live one's new name. Errs towards yes, since protection hangs on it.
   */
  public static Predicate<ObjectSketch> mayRename(LiveState live, Governance governance) {
    String contract = live.values().get(Key.tag(null, governance.tagKey(BuiltInTag.CONTRACT)));
    String comment = live.values().getOrDefault(Key.comment(null), "");
    // With no columns to go by, one that has neither a contract id nor a comment could be any.
    Predicate<ObjectSketch> resembles = live.id().kind().isColumnless()
        ? sketch -> comment.isEmpty() ? contract == null : comment.equals(sketch.comment)
        : sharesColumnsWith(live, governance);
    return resembles
        .or(sketch -> contract != null && contract.equals(sketch.contractId))
        .or(sketch -> sketch.id.name().equalsIgnoreCase(live.id().name()))
        .and(sketch -> sketch.id.kind() == live.id().kind());
  }

  private static Predicate<ObjectSketch> sharesColumnsWith(LiveState live, Governance governance) {
    List<String> all = live.columnTypes().keySet().stream().map(Names::fold).toList();
    List<String> pii = live.values().entrySet().stream()
        .filter(tag -> tag.getKey().isTag()
            && new PiiMarks(governance).flags(tag.getKey().name(), tag.getValue()))
        .flatMap(tag -> Stream.ofNullable(tag.getKey().column()))
        .map(Names::fold)
        .toList();
    return sketch -> sketch.columns.isEmpty()
        || !Collections.disjoint(sketch.columns, pii)
        || 2 * all.stream().filter(sketch.columns::contains).count() >= all.size();
  }

  /** Which of the tables that a change adds is this one's new name, for a reviewer to read. */
  public Optional<ObjectId> likeliestAmong(List<ObjectSketch> arrived) {
    return Stream.<Predicate<ObjectSketch>>of(
            other -> other.header.logicalName().equalsIgnoreCase(header.logicalName()),
            other -> other.header.at().equals(header.at()),
            other -> !columns.isEmpty() && other.columns.equals(columns))
        .flatMap(sign ->
            arrived.stream().filter(other -> other.id.kind() == id.kind()).filter(sign))
        .findFirst()
        .map(ObjectSketch::id);
  }
}
