package dev.kiri.contracts.yaml;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Feeds JSON to the tree. The YAML parser would refuse the tabs that JSON allows. */
final class JsonSyntax {
  private static final JsonFactory FACTORY = new JsonFactory();

  private JsonSyntax() {}

  static void parse(String text, TreeBuilder tree) {
    int line = 1;
    try (JsonParser parser = FACTORY.createParser(text)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        line = parser.currentTokenLocation().getLineNr();
        switch (token) {
          case START_OBJECT -> tree.startMap(line, null);
          case START_ARRAY -> tree.startList(line, null);
          case END_OBJECT, END_ARRAY -> tree.end();
          case VALUE_NULL -> tree.leaf(Node.NULL, line, null);
          default -> tree.text(parser.getText(), line, null);
        }
      }
    } catch (JsonProcessingException e) {
      boolean located = e.getLocation() != null;
      throw new UnreadableFileException(
          located ? e.getLocation().getLineNr() : line,
          "invalid JSON" + (located ? " at column " + e.getLocation().getColumnNr() : ""),
          "look for a missing or extra comma, quote or bracket; JSON allows no comments");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
