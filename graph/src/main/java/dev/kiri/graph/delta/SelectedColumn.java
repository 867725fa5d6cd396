package dev.kiri.graph.delta;

import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.Suggestions;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.naming.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A column that is shown or copied.
 *
 * @param column as the table spells it
 * @param name what it is called in the output
 */
public record SelectedColumn(String column, String name, boolean masked) {
  /** From entries {@code COLUMN} and {@code COLUMN=NAME}; all columns if there are none. */
  public static List<SelectedColumn> of(
      List<String> typed, List<String> columns, Set<String> masked) {
    List<SelectedColumn> selection = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (String entry : typed.isEmpty() ? columns : typed) {
      int equals = find(entry, columns).isPresent() ? -1 : entry.lastIndexOf('=');
      String wanted = equals < 0 ? entry : entry.substring(0, equals);
      String column = find(wanted, columns)
          .orElseThrow(() -> new UsageException("the table has no column '%s'; %s"
              .formatted(
                  wanted,
                  Suggestions.closest(wanted, columns)
                      .map("did you mean '%s'?"::formatted)
                      .orElse("it has " + String.join(", ", columns)))));
      String name = equals < 0 ? column : entry.substring(equals + 1).strip();
      if (name.isEmpty()) {
        throw new UsageException("'%s' gives no new name; write COLUMN=NAME".formatted(entry));
      }
      if (!names.add(Names.fold(name))) {
        throw new UsageException(
            "two columns would be named '%s'; rename one with COLUMN=NAME".formatted(name));
      }
      selection.add(new SelectedColumn(column, name, masked.contains(column)));
    }
    return selection;
  }

  /** The column that is to tell rows apart, by its own name or else its new name. */
  public static SelectedColumn key(String typed, List<SelectedColumn> selection) {
    SelectedColumn key = Stream.concat(
            selection.stream().filter(selected -> selected.column().equalsIgnoreCase(typed)),
            selection.stream().filter(selected -> selected.name().equalsIgnoreCase(typed)))
        .findFirst()
        .orElseThrow(() -> new UsageException("the key '%s' is not among the columns to copy: %s"
            .formatted(
                typed, selection.stream().map(SelectedColumn::column).collect(joining(", ")))));
    if (key.masked()) {
      throw new UsageException(
          "'%s' is masked, so it cannot be the key; choose another, or leave out --key"
              .formatted(key.column()));
    }
    return key;
  }

  private static Optional<String> find(String typed, List<String> columns) {
    return Stream.concat(
            columns.stream().filter(typed::equals),
            columns.stream().filter(typed.strip()::equalsIgnoreCase))
        .findFirst();
  }
}
