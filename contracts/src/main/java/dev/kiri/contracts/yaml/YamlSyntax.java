package dev.kiri.contracts.yaml;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;

/** Feeds YAML to the tree, from events, which alone show every anchor and a scalar's quoting. */
final class YamlSyntax {
  private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");
  private static final Pattern TEXT_TAG =
      Pattern.compile("!|tag:yaml\\.org,2002:(str|int|float|bool|timestamp)");
  private static final String NULL_TAG = "tag:yaml.org,2002:null";
  private static final String QUOTE_IT =
      "check the indentation, and quote text that holds ': ' or starts with a symbol";

  private YamlSyntax() {}

  static void parse(String text, TreeBuilder tree) {
    InMemoryReader source = new InMemoryReader(text);
    Parser parser = parserOf(source);
    try {
      while (!parser.checkEvent(Event.ID.StreamEnd)) {
        feed(parser.getEvent(), tree);
      }
    } catch (MarkedYAMLException e) {
      throw explain(e, text);
    } catch (YAMLException | IllegalArgumentException e) {
      // The scanner lets a NumberFormatException out for an escape such as \UFFFFFFFF.
      throw new UnreadableFileException(source.getLine() + 1, "invalid YAML", QUOTE_IT);
    }
  }

  static Parser parserOf(InMemoryReader source) {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    return new ParserImpl(source, options);
  }

  static boolean isNull(ScalarEvent scalar) {
    String tag = scalar.getTag();
    return tag == null
        ? scalar.isPlain() && NULLS.contains(scalar.getValue())
        : tag.equals(NULL_TAG);
  }

  private static void feed(Event event, TreeBuilder tree) {
    int line = event.getStartMark().getLine() + 1;
    String anchor = event instanceof NodeEvent node ? node.getAnchor() : null;
    switch (event.getEventId()) {
      case MappingStart -> tree.startMap(line, anchor);
      case SequenceStart -> tree.startList(line, anchor);
      case MappingEnd, SequenceEnd -> tree.end();
      case Alias -> tree.alias(requireNonNull(anchor), line);
      case Scalar -> feedScalar((ScalarEvent) event, line, tree);
      default -> {}
    }
  }

  private static void feedScalar(ScalarEvent scalar, int line, TreeBuilder tree) {
    String tag = scalar.getTag();
    boolean isNull = isNull(scalar);
    boolean isText = !isNull && (tag == null || TEXT_TAG.matcher(tag).matches());
    if (tree.expectsKey() && scalar.isPlain()) {
      OddSpaces.in(scalar.getValue(), line).ifPresent(unreadable -> {
        throw unreadable;
      });
    }
    if (isText || tree.expectsKey()) {
      tree.text(scalar.getValue(), line, scalar.getAnchor());
    } else {
      tree.leaf(isNull ? Node.NULL : new Node.Tagged(), line, scalar.getAnchor());
    }
  }

  /** In kiri's own words, since the parser's messages quote the file. */
  private static UnreadableFileException explain(MarkedYAMLException failure, String text) {
    Mark mark = failure.getProblemMark();
    int line = mark.getLine() + 1;
    int startLine = requireNonNullElse(failure.getContextMark(), mark).getLine() + 1;
    String problem = failure.getProblem();
    Matcher conflict = Pattern.compile("(?m)^<{7} ").matcher(text);
    if (conflict.find()) {
      return new UnreadableFileException(
          (int) text.substring(0, conflict.end()).lines().count(),
          "the file holds an unresolved merge conflict",
          "resolve it and remove the markers");
    }
    // The parser often notices only on the next line.
    List<String> lines = text.lines().limit(line).toList();
    for (int suspect : List.of(line, line - 1, startLine)) {
      Optional<UnreadableFileException> odd = suspect < 1 || suspect > lines.size()
          ? Optional.empty()
          : OddSpaces.in(lines.get(suspect - 1), suspect);
      if (odd.isPresent()) {
        return odd.get();
      }
    }
    if (problem.contains("(TAB)")) {
      return new UnreadableFileException(
          line, "invalid YAML: a tab is used to indent", "indent with spaces");
    }
    if (problem.contains("could not find expected ':'")) {
      return new UnreadableFileException(
          startLine, "invalid YAML: the line is not 'key: value'", "put ': ' after the key");
    }
    if (problem.contains("escape")) {
      return new UnreadableFileException(
          line,
          "invalid YAML: a backslash in double quotes starts no known escape",
          "double the backslash, or use single quotes");
    }
    if (problem.startsWith("found unexpected")) {
      return new UnreadableFileException(
          startLine, "invalid YAML: a quote is never closed", "close it");
    }
    if (problem.startsWith("expected ',' or")) {
      return new UnreadableFileException(
          line,
          "invalid YAML: the bracket opened on line %d lacks a comma or its end"
              .formatted(startLine),
          "close it, and quote entries that hold brackets or braces");
    }
    return new UnreadableFileException(
        line, "invalid YAML at column " + (mark.getColumn() + 1), QUOTE_IT);
  }
}
