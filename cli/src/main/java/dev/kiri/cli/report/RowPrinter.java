package dev.kiri.cli.report;

import dev.kiri.contracts.UsageException;
import dev.kiri.graph.csv.Cells;
import java.io.IOException;
import java.io.Writer;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.StreamSupport;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** Prints rows as they come. A cell is a string, a number, a boolean, a list, a map or null. */
public enum RowPrinter {
  TEXT,
  JSON,
  CSV;

  /** A longer table is aligned anew for each page, so that it is never held whole. */
  private static final int PAGE_ROWS = 5000;

  public void print(List<String> columns, Iterator<List<@Nullable Object>> rows, Writer out)
      throws IOException {
    switch (this) {
      case TEXT -> printTable(columns, rows, out);
      case JSON -> printJson(columns, rows, out);
      case CSV -> printCsv(columns, rows, out);
    }
  }

  private static void printTable(
      List<String> columns, Iterator<List<@Nullable Object>> rows, Writer out) throws IOException {
    TextTable page = new TextTable(columns.toArray(String[]::new));
    for (long count = 1; rows.hasNext(); count++) {
      page.add(rows.next().stream()
          .map(cell -> cell == null ? null : Cells.text(cell))
          .toArray(String[]::new));
      if (count % PAGE_ROWS == 0) {
        page.writeTo(out);
        page = new TextTable();
      }
    }
    page.writeTo(out);
  }

  private static void printJson(
      List<String> columns, Iterator<List<@Nullable Object>> rows, Writer out) throws IOException {
    if (new HashSet<>(columns).size() < columns.size()) {
      throw new UsageException(
          "two columns have the same name, and JSON would lose one; rename one with AS");
    }
    Iterable<List<@Nullable Object>> once = () -> rows;
    Json.write(out, StreamSupport.stream(once.spliterator(), false).map(row -> {
      Map<String, @Nullable Object> cells = new LinkedHashMap<>();
      columns.forEach(column -> cells.put(column, row.get(cells.size())));
      return cells;
    }));
  }

  private static void printCsv(
      List<String> columns, Iterator<List<@Nullable Object>> rows, Writer out) throws IOException {
    CSVPrinter csv = Cells.FORMAT.print(out);
    csv.printRecord(columns.stream().map(Cells::inert).toList());
    while (rows.hasNext()) {
      for (Object cell : rows.next()) {
        csv.print(cell == null ? null : csvText(cell));
      }
      csv.println();
    }
  }

  /** A negative number is no formula. */
  private static String csvText(Object cell) {
    return cell instanceof Number ? Cells.text(cell) : Cells.inert(Cells.text(cell));
  }
}
