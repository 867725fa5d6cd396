package dev.kiri.targets.properties;

import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.naming.DottedPath;
import dev.kiri.planner.Change;
import dev.kiri.planner.CommaList;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.live.Obstacle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table's {@code kiri.*} properties, which are kiri's by their prefix, seen as annotations and
 * edited as such.
 */
public final class KiriProperties {
  private static final String TABLE_TAG = "kiri.tag.";
  private static final String COLUMN_TAG = "kiri.column.";
  private static final String UPSTREAM = "kiri.lineage.upstream";
  private static final String COLUMN_LINEAGE = "kiri.lineage.column.";

  /** Properties to set and to remove in one request. */
  public record Edit(Map<String, String> updates, List<String> removals) {}

  private final Map<Key, String> annotations;

  /** The state is one that {@link #read} gave. */
  public KiriProperties(LiveState state) {

    this.annotations = new HashMap<>(state.values());
  }

  /** The same object, with kiri's properties turned into values. */
  public static LiveState read(LiveState raw) {
    KiriProperties kiris = new KiriProperties(raw);
    Map<String, String> others = new HashMap<>();
    raw.properties().forEach((name, value) -> {
      if (name.equals(UPSTREAM)) {
        CommaList.split(value)
            .forEach(upstream -> kiris.annotations.put(Key.lineage(null, upstream), upstream));
      } else if (name.startsWith(COLUMN_LINEAGE)) {
        kiris.readColumnLineage(name.substring(COLUMN_LINEAGE.length()), value);
      } else if (name.startsWith("kiri.")) {
        tagIn(name, raw.columnTypes().keySet()).ifPresent(key -> kiris.annotations.put(key, value));
      } else {
        others.put(name, value);
      }
    });
    return LiveState.of(raw.id(), kiris.annotations, raw.structure(), raw.storage(), others);
  }

  /** The property that holds a tag or an edge. */
  public static String nameOf(Key key) {
    if (key.isTag()) {
      return key.column() == null
          ? TABLE_TAG + key.name()
          : COLUMN_TAG + key.column() + "." + key.name();
    }
    return key.column() == null ? UPSTREAM : COLUMN_LINEAGE + key.column();
  }

  /**
   * Says so if a tag's property would be read back as another column's, as with {@code b.c} on
   * {@code a} beside a column {@code a.b}.
   */
  public static Optional<Obstacle> ambiguityOf(Key key, LiveState state) {
    return key.isTag() && !tagIn(nameOf(key), state.columnTypes().keySet()).equals(Optional.of(key))
        ? Optional.of(new Obstacle.Blocked(
            "the property '%s' would belong to another column; use a key without a dot"
                .formatted(nameOf(key))))
        : Optional.empty();
  }

  /**
   * Applies the changes to tags and lineage here, and gives the edit that applies them to the
   * table.
   */
  public Edit apply(List<Change> changes) {
    Map<String, Key> touched = new LinkedHashMap<>();
    for (Change change : changes) {
      if (change.key().isTag() || change.key().isLineage()) {
        annotations.compute(change.key(), (key, before) -> change.after());
        touched.put(nameOf(change.key()), change.key());
      }
    }
    Edit edit = new Edit(new LinkedHashMap<>(), new ArrayList<>());
    touched.forEach((name, key) -> {
      String value = key.isTag() ? annotations.get(key) : lineageOf(key.column());
      if (value == null) {
        edit.removals().add(name);
      } else {
        edit.updates().put(name, value);
      }
    });
    return edit;
  }

  private static Optional<Key> tagIn(String property, Set<String> columns) {
    if (property.startsWith(TABLE_TAG)) {
      return Optional.of(Key.tag(null, property.substring(TABLE_TAG.length())));
    }
    if (!property.startsWith(COLUMN_TAG)) {
      return Optional.empty();
    }
    String rest = property.substring(COLUMN_TAG.length());
    // Column and key may both hold dots: the longest column that exists wins.
    int dot = rest.lastIndexOf('.');
    while (dot > 0 && !columns.contains(rest.substring(0, dot))) {
      dot = rest.lastIndexOf('.', dot - 1);
    }
    dot = dot > 0 ? dot : rest.lastIndexOf('.');
    return dot > 0
        ? Optional.of(Key.tag(rest.substring(0, dot), rest.substring(dot + 1)))
        : Optional.empty();
  }

  private void readColumnLineage(String column, String value) {
    Map<String, List<String>> byUpstream = new HashMap<>();
    for (String source : CommaList.split(value)) {
      int dot = source.lastIndexOf('.');
      byUpstream
          .computeIfAbsent(dot < 0 ? source : source.substring(0, dot), unused -> new ArrayList<>())
          .add(dot < 0 ? "" : DottedPath.split(source.substring(dot + 1)).get(0));
    }
    byUpstream.forEach((upstream, sources) ->
        annotations.put(Key.lineage(column, upstream), CommaList.join(sources)));
  }

  private @Nullable String lineageOf(@Nullable String column) {
    List<String> sources = new ArrayList<>();
    annotations.forEach((key, value) -> {
      if (key.aspect() != Aspect.LINEAGE || !Objects.equals(key.column(), column)) {
        return;
      }
      if (column == null) {
        sources.add(key.name());
      } else {
        CommaList.split(value)
            .forEach(source -> sources.add(key.name() + "." + DottedPath.join(List.of(source))));
      }
    });
    return sources.isEmpty() ? null : CommaList.join(sources);
  }
}
