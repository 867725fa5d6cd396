package dev.kiri.planner.live;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.Key;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a live table holds.
 *
 * @param columnTypes by column name, in the table's order
 * @param values its annotations; an empty comment counts as none, and lineage holds only what kiri
 *     declared
 * @param otherProperties other people's properties, where tags are stored among those
 */
public record LiveState(
    ObjectId name,
    boolean view,
    Map<String, String> columnTypes,
    Map<Key, String> values,
    Map<String, String> otherProperties) {
  public @Nullable String mark() {
    return values.get(Key.MARK);
  }
}
