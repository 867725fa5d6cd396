package dev.kiri.contracts.yaml;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;

/**
 * Spells new values in the manner of one file. Lines are joined with {@code \\n}.
 *
 * @param step what a map is indented by under its key
 * @param listStep the same for a list, which may be nothing
 */
record ValueText(String file, boolean json, String step, String listStep) {
  /** What follows a key's colon, or a dash, at this indentation. */
  String block(EditableNode node, String indent, boolean textBlocks) {
    if (node.entries().isEmpty()) {
      return " "
          + (textBlocks && node.text().contains("\n") && YamlText.fitsABlock(node.text())
              ? "|-\n" + indented(node.text(), indent + step)
              : scalar(node, false));
    }
    boolean item = node.key() == null;
    String inner = indent + (item ? "  " : node.isList() ? listStep : step);
    return (item ? " " : "\n" + inner)
        + node.entries().stream()
            .map(entry -> label(entry, false) + block(entry, inner, textBlocks))
            .collect(joining("\n" + inner));
  }

  /** In brackets: on one line or, given an indentation, with a line for each entry. */
  String flow(EditableNode node, @Nullable String indent) {
    if (node.entries().isEmpty()) {
      return scalar(node, true);
    }
    String inner = indent == null ? null : indent + step;
    List<String> parts = node.entries().stream()
        .map(entry -> label(entry, true) + flow(entry, inner))
        .toList();
    String entries = inner == null
        ? String.join(", ", parts)
        : "\n" + inner + String.join(",\n" + inner, parts) + "\n" + indent;
    return node.isMap() ? "{" + entries + "}" : "[" + entries + "]";
  }

  /** The key and its colon, or the dash. */
  String label(EditableNode entry, boolean inFlow) {
    String key = entry.key();
    if (key == null) {
      return inFlow ? "" : "-";
    }
    return text(key, DumperOptions.ScalarStyle.PLAIN, inFlow) + (inFlow ? ": " : ":");
  }

  /** On one line, in the quotes that it had. */
  String scalar(EditableNode node, boolean inFlow) {
    if (node.isMap() || node.isList()) {
      return node.isMap() ? "{}" : "[]";
    }
    SourceNode source = node.source();
    String written = source == null
        ? ""
        : file.substring(source.resolved().start(), source.resolved().end());
    Object value = node.replacement();
    // A copied number or boolean must not become text.
    if (value == null && (node.isNull() || written.matches("[\\w.+-]+"))) {
      return written.isEmpty() ? "null" : written;
    }
    if (value != null && !(value instanceof String)) {
      return value.toString();
    }
    // Old parsers refuse a bare colon in brackets, so it is quoted unless the file had one there.
    boolean bareColon = written.matches("\\w+:.*") && node.text().matches("[\\w:.@-]+");
    return text(node.text(), styleOf(written), inFlow && !bareColon);
  }

  /**
   * The lines of a block of text that replaces one written so, folded where that was. Empty if such
   * a block cannot hold it.
   */
  static Optional<String> body(String text, String written) {
    List<String> lines = written.lines().skip(1).filter(line -> !line.isBlank()).toList();
    boolean folded = written.startsWith(">");
    if (lines.isEmpty()
        || !YamlText.fitsABlock(text)
        || (folded && Pattern.compile("\\n[ \\t]").matcher(text).find())) {
      return Optional.empty();
    }
    String indent = " "
        .repeat(lines.stream()
            .mapToInt(line -> StringUtils.indexOfAnyBut(line, " "))
            .min()
            .orElseThrow());
    if (!folded) {
      return Optional.of(indented(text, indent));
    }
    String paragraphs = text.replaceAll("\\n+", "$0\n");
    int width = lines.stream().mapToInt(String::length).max().orElseThrow() - indent.length();
    // Only a single space between words can be a fold.
    return Optional.of(indented(
        lines.size() == 1
            ? paragraphs
            : paragraphs.replaceAll(
                "(?m)(?=.{%d})(.{0,%d}\\S) (?=\\S)".formatted(width + 1, width - 1), "$1\n"),
        indent));
  }

  private static DumperOptions.ScalarStyle styleOf(String written) {
    if (written.startsWith("\"")) {
      return DumperOptions.ScalarStyle.DOUBLE_QUOTED;
    }
    return written.startsWith("'")
        ? DumperOptions.ScalarStyle.SINGLE_QUOTED
        : DumperOptions.ScalarStyle.PLAIN;
  }

  private String text(String text, DumperOptions.ScalarStyle preferred, boolean inFlow) {
    return json ? TextNode.valueOf(text).toString() : YamlText.inline(text, preferred, inFlow);
  }

  private static String indented(String text, String indent) {
    return text.replaceAll("(?m)^(?=.)", indent);
  }
}
