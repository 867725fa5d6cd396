package dev.kiri.contracts.yaml;

import dev.kiri.contracts.Location;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Suggestions;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A place in a document, present or not. Asking it for a shape it does not have records an error
 * and gives an empty answer, so reading goes on. Those errors never repeat the value.
 *
 * @param name its key or, for a list item, the key of the list
 */
public record Field(String name, int line, Node node, Problems problems) {
  private static final Set<String> YES = Set.of("true", "yes", "y", "on", "1");
  private static final Set<String> NO = Set.of("false", "no", "n", "off", "0");

  Field(String name, Node.Child child, Problems problems) {
    this(name, child.line(), child.node(), problems);
  }

  /** The truth a word states, or null if it states none. */
  public static @Nullable Boolean truthOf(String word) {
    String lower = word.toLowerCase(Locale.ROOT);
    return (YES.contains(lower) || NO.contains(lower)) ? YES.contains(lower) : null;
  }

  public Location at() {
    return problems.at(line);
  }

  /** The same value under another name and line. */
  public Field as(String otherName, int otherLine) {
    return new Field(otherName, otherLine, node, problems);
  }

  /** The same value, with its problems recorded elsewhere. */
  public Field reportingTo(Problems others) {
    return new Field(name, line, node, others);
  }

  /** No value, at the same place. */
  public Field absent() {
    return new Field(name, line, Node.NULL, problems);
  }

  /** False where the key is missing or its value is null. */
  public boolean isPresent() {
    return !(node instanceof Node.Null);
  }

  public boolean isText() {
    return node instanceof Node.Scalar;
  }

  public boolean isList() {
    return node instanceof Node.Sequence;
  }

  public boolean isMap() {
    return node instanceof Node.Mapping;
  }

  /** The keys of a map, in file order; none for anything else. */
  public Set<String> keys() {
    return node instanceof Node.Mapping map ? map.entries().keySet() : Set.of();
  }

  /** The value under a key; absent if this is no map. */
  public Field get(String key) {
    Node.Child child = node instanceof Node.Mapping map ? map.entries().get(key) : null;
    return new Field(key, child == null ? new Node.Child(Node.NULL, line) : child, problems);
  }

  /** This field or, if it is absent or blank, the other. */
  public Field or(Field other) {
    boolean blank = node instanceof Node.Scalar scalar && scalar.text().isBlank();
    return isPresent() && !blank ? this : other;
  }

  /** The text exactly as typed. */
  public @Nullable String verbatim() {
    if (node instanceof Node.Scalar scalar) {
      return scalar.text();
    }
    expected("text", "write one value, in quotes if it holds ': ' or starts with [ or {");
    return null;
  }

  /** The text without surrounding whitespace; null if that leaves nothing. */
  public @Nullable String text() {
    String text = verbatim();
    String bare = text == null ? "" : OddSpaces.strip(text);
    return bare.isEmpty() ? null : bare;
  }

  public @Nullable Stated stated() {
    String text = text();
    return text == null ? null : new Stated(text, line);
  }

  public @Nullable Boolean truth() {
    String text = text();
    Boolean truth = text == null ? null : truthOf(text);
    if (text != null && truth == null) {
      error(Problems.quote(name) + " is neither true nor false", "write true or false");
    }
    return truth;
  }

  /** The values of a map, each named by its key. */
  public List<Field> entries() {
    if (!isMap()) {
      expected("a map", "write 'key: value' lines, indented under it");
    }
    return isMap() ? keys().stream().map(this::get).toList() : List.of();
  }

  /** The items of a list, without the empty ones. */
  public List<Field> items() {
    if (node instanceof Node.Sequence sequence) {
      return sequence.items().stream()
          .map(item -> new Field(name, item, problems))
          .filter(Field::isPresent)
          .toList();
    }
    expected("a list", "start each entry with '- '");
    return List.of();
  }

  /** The texts of a list, or one comma-separated text. */
  public List<Stated> texts() {
    if (node instanceof Node.Scalar scalar) {
      return Arrays.stream(scalar.text().split(","))
          .filter(part -> !part.isBlank())
          .distinct()
          .map(part -> new Stated(OddSpaces.strip(part), line))
          .toList();
    }
    return wholeTexts();
  }

  /** The texts of a list, or one text with any commas it holds. */
  public List<Stated> wholeTexts() {
    List<Field> items = isText() ? List.of(this) : items();
    return items.stream().flatMap(item -> Stream.ofNullable(item.stated())).toList();
  }

  /** Records an error for each key of this map that is not one of these. */
  public void allowOnly(List<String> known) {
    for (Field entry : entries()) {
      if (!known.contains(entry.name)) {
        entry.error(
            "unknown key " + Documents.quoteKey(entry.name), Suggestions.fix(entry.name, known));
      }
    }
  }

  public void error(String cause, String fix) {
    problems.error(line, cause, fix);
  }

  public void warning(String cause, String fix) {
    problems.warning(line, cause, fix);
  }

  private void expected(String shape, String fix) {
    if (node instanceof Node.Tagged) {
      error(
          Problems.quote(name) + " starts with a YAML tag (!), which kiri does not resolve",
          "write the value itself, in quotes if it starts with !");
    } else if (isPresent()) {
      String found = isText() ? "text" : isList() ? "a list" : "a map";
      error("%s must be %s, but is %s".formatted(Problems.quote(name), shape, found), fix);
    }
  }
}
