package dev.kiri.contracts.naming;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Comparing names without regard to case. */
public final class Names {
  private Names() {}

  public static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /** A pattern in which {@code *} stands for any text. */
  public static Pattern wildcard(String pattern) {
    return Pattern.compile(
        Stream.of(pattern.split("\\*+", -1)).map(Pattern::quote).collect(joining(".*")),
        Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL);
  }
}
