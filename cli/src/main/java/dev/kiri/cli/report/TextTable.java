package dev.kiri.cli.report;

import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.text.Printable;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows in aligned columns. */
final class TextTable {
  private final List<List<String>> rows = new ArrayList<>();

  TextTable(String... firstRow) {
    if (firstRow.length > 0) {
      add(firstRow);
    }
  }

  void add(@Nullable String... cells) {
    rows.add(
        Stream.of(cells).map(cell -> cell == null ? "-" : Printable.line(cell)).toList());
  }

  /** Writes nothing if there is only the heading. */
  void writeUnlessEmpty(Writer out) throws IOException {
    if (rows.size() > 1) {
      writeTo(out);
    }
  }

  void writeTo(Writer out) throws IOException {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int index = 0; index < row.size(); index++) {
        widths[index] = Math.max(widths[index], row.get(index).length());
      }
    }
    for (List<String> row : rows) {
      out.write(IntStream.range(0, row.size())
              .mapToObj(index ->
                  row.get(index) + " ".repeat(widths[index] - row.get(index).length()))
              .collect(joining("  "))
              .stripTrailing()
          + "\n");
    }
  }
}
