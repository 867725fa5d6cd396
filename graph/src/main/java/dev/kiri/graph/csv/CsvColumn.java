package dev.kiri.graph.csv;

/** A column of a CSV file, with its type as Kuzu spells it. */
public record CsvColumn(String name, String type) {
  public boolean isText() {
    return type.equals("STRING");
  }
}
