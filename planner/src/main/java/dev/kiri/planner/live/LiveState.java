package dev.kiri.planner.live;

import dev.kiri.contracts.Structure;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.Change;
import dev.kiri.planner.Key;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a live object holds. Push, verify, adopt and pull all start from this.
 *
 * @param values its annotations; an empty comment counts as none, and lineage holds only what kiri
 *     declared
 * @param columnTypes those of the structure by column name, in order
 * @param properties all but those that hold annotations, with any secret still in them
 * @param unreadTags why some of its tags were not read; null if all were
 * @param flaws for each value that is held only in part or as another project's, why; such a value
 *     is written again even where it equals the declared one
 */
public record LiveState(
    ObjectId id,
    Map<Key, String> values,
    Structure structure,
    Map<String, String> columnTypes,
    Storage storage,
    Map<String, String> properties,
    @Nullable String unreadTags,
    Map<Key, String> flaws) {

  /**
   * The values gain the comments of the columns and their fields, and lose what is empty and no
   * tag.
   */
  public static LiveState of(
      ObjectId id,
      Map<Key, String> values,
      Structure structure,
      Storage storage,
      Map<String, String> properties) {
    Map<String, String> types = new LinkedHashMap<>();
    Map<Key, String> all = new HashMap<>(values);
    for (Structure.Member column : structure.columns()) {
      types.put(column.name(), column.type());
      addComments(column.name(), List.of(), column, all);
    }
    all.entrySet().removeIf(value -> !value.getKey().isTag() && value.getValue().isEmpty());
    return new LiveState(id, all, structure, types, storage, properties, null, Map.of());
  }

  private static void addComments(
      String column, List<String> path, Structure.Member member, Map<Key, String> values) {
    if (!member.comment().isEmpty()) {
      values.put(Key.fieldComment(column, path), member.comment());
    }
    member
        .members()
        .forEach(field -> addComments(
            column, Stream.concat(path.stream(), Stream.of(field.name())).toList(), field, values));
  }

  /** An object that has nothing but annotations. */
  public static LiveState of(ObjectId id, Map<Key, String> values) {
    return of(id, values, Structure.NONE, Storage.of("", "", ""), Map.of());
  }

  /** An object whose only values are its owner and its comments, unless they are empty. */
  public static LiveState described(
      ObjectId id,
      String owner,
      String comment,
      Structure structure,
      Storage storage,
      Map<String, String> properties) {
    return of(
        id, Map.of(Key.OWNER, owner, Key.comment(null), comment), structure, storage, properties);
  }

  /**
   * The key of a nested field's comment as the catalog spells it; empty if the column has no such
   * field.
   */
  public Optional<Key> spellField(Key key) {
    return structure.columns().stream()
        .filter(column -> column.name().equals(key.column()))
        .findFirst()
        .flatMap(column ->
            column.pathTo(key.fieldPath()).map(path -> Key.fieldComment(column.name(), path)));
  }

  public boolean view() {
    return storage.isView();
  }

  public @Nullable String mark() {
    return values.get(Key.MARK);
  }

  public LiveState with(Map<Key, String> newValues, @Nullable String newUnreadTags) {
    return new LiveState(
        id, newValues, structure, columnTypes, storage, properties, newUnreadTags, flaws);
  }

  public LiveState withFlaws(Map<Key, String> newFlaws) {
    return new LiveState(
        id, values, structure, columnTypes, storage, properties, unreadTags, newFlaws);
  }

  /** Whether it has this value, without a flaw. Null asks whether it has none. */
  public boolean holds(Key key, @Nullable String value) {
    return key.same(value, values.get(key)) && !flaws.containsKey(key);
  }

  /** The change from what it holds to a value. */
  public Change changeTo(Key key, @Nullable String value) {
    return Change.of(key, values.get(key), value).withFlaw(flaws.get(key));
  }
}
