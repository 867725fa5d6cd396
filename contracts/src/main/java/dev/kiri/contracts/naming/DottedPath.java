package dev.kiri.contracts.naming;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/** A list of names kept in one text: joined with dots, and with a dot inside a name escaped. */
public final class DottedPath {
  private DottedPath() {}

  public static String join(List<String> names) {
    return names.stream()
        .map(name -> name.replace("%2E", "%252E").replace(".", "%2E"))
        .collect(joining("."));
  }

  public static List<String> split(String path) {
    return Stream.of(path.split("\\.", -1))
        .map(name -> name.replace("%2E", ".").replace("%252E", "%2E"))
        .toList();
  }
}
