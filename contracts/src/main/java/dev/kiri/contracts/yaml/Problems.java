package dev.kiri.contracts.yaml;

import dev.kiri.contracts.InvalidInputException;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.Problem;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** Collects the problems of one file. */
public final class Problems {
  private static final int LONGEST_QUOTE = 80;

  private final String file;
  private final SortedSet<Problem> found = new TreeSet<>();

  public Problems(String file) {
    this.file = file;
  }

  /** A user's text, short enough for a message. */
  public static String quote(String text) {
    int[] start = text.codePoints().limit(LONGEST_QUOTE).toArray();
    String shown = new String(start, 0, start.length);
    return "'" + shown.replace('\n', ' ') + (shown.equals(text) ? "'" : "...'");
  }

  public Location at(int line) {
    return new Location(file, line);
  }

  public void error(int line, String cause, String fix) {
    found.add(Problem.error(at(line), cause, fix));
  }

  public void warning(int line, String cause, String fix) {
    found.add(Problem.warning(at(line), cause, fix));
  }

  public void note(int line, String cause, String fix) {
    found.add(Problem.note(at(line), cause, fix));
  }

  public boolean hasErrors() {
    return found.stream().anyMatch(problem -> problem.fails(false));
  }

  public void throwIfErrors() {
    if (hasErrors()) {
      throw new InvalidInputException(found);
    }
  }

  /** In file order, each once. */
  public List<Problem> toList() {
    return List.copyOf(found);
  }
}
