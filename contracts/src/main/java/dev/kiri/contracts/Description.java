package dev.kiri.contracts;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a table or column is, in the main language and in others.
 *
 * @param text without trailing whitespace; empty, with no translations, clears the comment
 */
public record Description(String text, SortedMap<String, String> translations, int line) {
  public Description {
    translations = Collections.unmodifiableSortedMap(new TreeMap<>(translations));
  }

  /** The catalog comment: the text, then a paragraph for each other language. */
  public String comment() {
    if (translations.isEmpty()) {
      return text;
    }
    Stream<String> others = translations.entrySet().stream()
        .map(entry -> "[" + entry.getKey() + "] " + entry.getValue());
    return Stream.concat(Stream.of(text), others)
        .filter(paragraph -> !paragraph.isEmpty())
        .collect(joining("\n\n"));
  }
}
