package dev.kiri.contracts;

import java.util.Comparator;

/**
 * A place in a file.
 *
 * @param file relative to the project, with forward slashes
 * @param line from 1
 */
public record Location(String file, int line) implements Comparable<Location> {
  private static final Comparator<Location> ORDER =
      Comparator.comparing(Location::file).thenComparingInt(Location::line);

  public Location atLine(int other) {
    return new Location(file, other);
  }

  @Override
  public int compareTo(Location other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return file + ":" + line;
  }
}
