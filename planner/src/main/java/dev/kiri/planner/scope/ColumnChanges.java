package dev.kiri.planner.scope;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.Column;
import dev.kiri.contracts.naming.Names;
import dev.kiri.planner.live.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Words the changes between two lists of columns that can break a query. */
public final class ColumnChanges {
  private ColumnChanges() {}

  public static List<String> between(List<Column> then, List<Column> now, Dialect dialect) {
    Map<String, Column> kept = byName(now);
    Set<String> formerNames = byName(then).keySet();
    List<Column> added = now.stream()
        .filter(column -> !formerNames.contains(Names.fold(column.name())))
        .collect(Collectors.toCollection(ArrayList::new));
    List<String> changes = new ArrayList<>();
    for (Column former : then) {
      Optional<Column> column = Optional.ofNullable(kept.get(Names.fold(former.name())))
          .or(() -> added.stream()
              .filter(other -> other.logicalName().equalsIgnoreCase(former.logicalName()))
              .findFirst())
          .or(() -> added.stream()
              .filter(other ->
                  now.indexOf(other) == then.indexOf(former) && !isRetyped(former, other, dialect))
              .findFirst());
      if (column.isEmpty()) {
        changes.add("column '%s' (%s) is dropped".formatted(former.name(), typeOf(former)));
        continue;
      }
      if (added.remove(column.get())) {
        changes.add("column '%s' (%s) is renamed to '%s' (%s)"
            .formatted(former.name(), typeOf(former), column.get().name(), typeOf(column.get())));
      } else if (isRetyped(former, column.get(), dialect)) {
        changes.add("column '%s' is retyped from %s to %s"
            .formatted(former.name(), typeOf(former), typeOf(column.get())));
      }
    }
    return changes;
  }

  private static boolean isRetyped(Column former, Column column, Dialect dialect) {
    String then = former.physicalType();
    String now = column.physicalType();
    if (then == null || now == null) {
      return former.logicalType() != null
          && column.logicalType() != null
          && !Objects.equals(former.logicalType(), column.logicalType());
    }
    // The dialect vouches only for types that it knows. Any others are compared as text.
    if (isKnown(then, dialect) && isKnown(now, dialect)) {
      return dialect.typesDiffer(then, now) && dialect.typesDiffer(now, then);
    }
    return !then.replace(" ", "").equalsIgnoreCase(now.replace(" ", ""));
  }

  private static boolean isKnown(String type, Dialect dialect) {
    return dialect.typesDiffer(type, "boolean") || dialect.typesDiffer(type, "string");
  }

  private static String typeOf(Column column) {
    return requireNonNullElse(
        column.physicalType(), requireNonNullElse(column.logicalType(), "no type"));
  }

  private static Map<String, Column> byName(List<Column> columns) {
    return columns.stream()
        .collect(Collectors.toMap(
            column -> Names.fold(column.name()), column -> column, (first, again) -> first));
  }
}
