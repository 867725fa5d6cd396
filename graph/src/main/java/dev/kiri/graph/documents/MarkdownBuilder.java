package dev.kiri.graph.documents;

import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.text.Markdown;
import java.util.Collection;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds a document. Arguments are Markdown, so users' text comes through {@link #text} or
 * {@link #code}.
 */
final class MarkdownBuilder {
  /** What a code span can hold as it is, in a table cell too. */
  private static final Pattern SPAN = Pattern.compile("(?!.*</)[^`|\\\\\\p{C}\\p{Zl}\\p{Zp}]+");

  private final StringBuilder markdown = new StringBuilder();

  MarkdownBuilder(ObjectId place) {
    markdown
        .append("# ")
        .append(kindOf(place))
        .append(' ')
        .append(code(place.toString()))
        .append("\n\n");
  }

  /** Never starts a line of its own, where a dash or a digit would begin a list. */
  static String text(String text) {
    return text.lines().map(Markdown::text).collect(joining("<br>"));
  }

  /** A code span where one will do, since a language model reads the source and not the page. */
  static String code(@Nullable String value) {
    if (value == null || value.isEmpty()) {
      return "";
    }
    return SPAN.matcher(value).matches() ? "`" + value + "`" : Markdown.code(value);
  }

  static String codes(Collection<String> values) {
    return values.stream().map(MarkdownBuilder::code).collect(joining(", "));
  }

  /** With a capital. */
  static String kindOf(ObjectId place) {
    return place.kind().name().charAt(0) + place.kind().label().substring(1);
  }

  static String link(ObjectId place) {
    return "[%s](%s)".formatted(code(place.toString()), Document.fileName(place));
  }

  static String tag(String key, String value) {
    return code(value.isEmpty() ? key : key + "=" + value);
  }

  static String tags(Map<String, String> tags) {
    return tags.entrySet().stream()
        .map(tag -> tag(tag.getKey(), tag.getValue()))
        .collect(joining(", "));
  }

  /** Left out if the value is empty, as is a section with nothing in it. */
  MarkdownBuilder fact(String name, String value) {
    if (!value.isEmpty()) {
      markdown.append("- ").append(name).append(": ").append(value).append('\n');
    }
    return this;
  }

  MarkdownBuilder list(String heading, Stream<String> items) {
    return section(heading, "", items.map(item -> "- " + item + "\n"));
  }

  MarkdownBuilder section(String heading, String header, Stream<String> lines) {
    String body = lines.collect(joining());
    if (!body.isEmpty()) {
      markdown.append("\n## ").append(heading).append("\n\n").append(header).append(body);
    }
    return this;
  }

  @Override
  public String toString() {
    return markdown.toString();
  }
}
