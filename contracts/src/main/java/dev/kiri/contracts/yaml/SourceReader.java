package dev.kiri.contracts.yaml;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;

/** Finds where each value stands in a text that {@link Documents} has already accepted. */
final class SourceReader {
  private static final Pattern BLANKS = Pattern.compile("(?:\\s++|#[^\\r\\n]*+)*+");
  private static final Pattern ANCHOR_AND_TAG =
      Pattern.compile("(?:[&!][^\\s,\\]}]*+" + BLANKS + ")*+");
  private static final Pattern KEEPS_BLANK_LINES = Pattern.compile("[|>]\\d?\\+");

  private final String text;
  private final Parser parser;
  private final Map<String, SourceNode> anchors = new HashMap<>();

  private SourceReader(String text) {
    this.text = text;
    this.parser = YamlSyntax.parserOf(new InMemoryReader(text));
  }

  static List<SourceNode> yaml(String text) {
    SourceReader reader = new SourceReader(text);
    List<SourceNode> documents = new ArrayList<>();
    while (!reader.parser.checkEvent(Event.ID.StreamEnd)) {
      if (reader.parser.getEvent().is(Event.ID.DocumentStart)) {
        documents.add(reader.node());
      }
    }
    return documents;
  }

  static List<SourceNode> json(String text) {
    List<SourceNode> documents = new ArrayList<>();
    try (JsonParser json = new JsonFactory().createParser(text.toCharArray())) {
      while (json.nextToken() != null) {
        documents.add(jsonNode(json));
      }
      return documents;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static SourceNode jsonNode(JsonParser json) throws IOException {
    JsonToken token = json.currentToken();
    int start = offsetOf(json);
    if (token.isScalarValue()) {
      String value = json.getText();
      int end = token == JsonToken.VALUE_STRING
          ? (int) json.currentLocation().getCharOffset()
          : start + value.length();
      return SourceNode.of(
          token == JsonToken.VALUE_NULL ? SourceNode.Form.NULL : SourceNode.Form.SCALAR,
          start,
          end,
          value,
          List.of());
    }
    List<SourceNode> children = new ArrayList<>();
    while (!json.nextToken().isStructEnd()) {
      int entryStart = offsetOf(json);
      String key = token == JsonToken.START_OBJECT ? json.currentName() : null;
      if (key != null) {
        json.nextToken();
      }
      children.add(jsonNode(json).asEntry(key, entryStart, entryStart));
    }
    return SourceNode.of(
        token == JsonToken.START_OBJECT ? SourceNode.Form.FLOW_MAP : SourceNode.Form.FLOW_LIST,
        start,
        offsetOf(json) + 1,
        "",
        children);
  }

  private static int offsetOf(JsonParser json) {
    return (int) json.currentTokenLocation().getCharOffset();
  }

  private SourceNode node() {
    NodeEvent event = (NodeEvent) parser.getEvent();
    int from = event.getStartMark().getIndex();
    int to = event.getEndMark().getIndex();
    if (event.is(Event.ID.Alias)) {
      SourceNode target = requireNonNull(anchors.get(event.getAnchor()));
      return new SourceNode(
          SourceNode.Form.ALIAS,
          null,
          from,
          from,
          from,
          to,
          target.text(),
          List.of(),
          null,
          target);
    }
    int start = Math.min(to, skip(ANCHOR_AND_TAG, from));
    SourceNode bare = event instanceof ScalarEvent scalar
        ? scalar(scalar, start, to)
        : collection((CollectionStartEvent) event, start);
    SourceNode node = new SourceNode(
        bare.form(),
        null,
        from,
        from,
        start,
        bare.end(),
        bare.text(),
        bare.children(),
        event.getAnchor(),
        null);
    if (event.getAnchor() != null) {
      anchors.put(event.getAnchor(), node);
    }
    return node;
  }

  /** The parser counts the blank lines after a block of text as part of it. */
  private SourceNode scalar(ScalarEvent scalar, int start, int to) {
    String written = text.substring(start, to);
    int length = KEEPS_BLANK_LINES.matcher(written).lookingAt()
        ? StringUtils.chomp(written).length()
        : StringUtils.stripEnd(written, " \t\r\n").length();
    return SourceNode.of(
        YamlSyntax.isNull(scalar) ? SourceNode.Form.NULL : SourceNode.Form.SCALAR,
        start,
        start + length,
        scalar.getValue(),
        List.of());
  }

  private SourceNode collection(CollectionStartEvent event, int start) {
    boolean map = event.is(Event.ID.MappingStart);
    List<SourceNode> children = new ArrayList<>();
    int end = start;
    while (!(parser.peekEvent() instanceof CollectionEndEvent)) {
      SourceNode child = node();
      if (map) {
        child = node().asEntry(child.text(), child.entryStart(), child.end());
      } else if (!event.isFlow()) {
        int dash = skip(BLANKS, end);
        child = child.asEntry(null, dash, dash + 1);
      }
      children.add(child);
      end = child.end();
    }
    int closed = parser.getEvent().getEndMark().getIndex();
    SourceNode.Form form = event.isFlow()
        ? (map ? SourceNode.Form.FLOW_MAP : SourceNode.Form.FLOW_LIST)
        : (map ? SourceNode.Form.BLOCK_MAP : SourceNode.Form.BLOCK_LIST);
    return SourceNode.of(form, start, event.isFlow() ? closed : end, "", children);
  }

  private int skip(Pattern pattern, int from) {
    Matcher matcher = pattern.matcher(text).region(from, text.length());
    return matcher.lookingAt() ? matcher.end() : from;
  }
}
