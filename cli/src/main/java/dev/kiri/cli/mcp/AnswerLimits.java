package dev.kiri.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.kiri.contracts.text.Printable;
import java.util.Comparator;
import java.util.Map;
import java.util.function.Consumer;

/** Keeps an answer small enough for a model's context, and says when that cost something. */
final class AnswerLimits {
  private static final int MOST_CHARACTERS = 24_000;

  private static final int LONGEST_TEXT = 2_000;

  private AnswerLimits() {}

  /** Shortens long texts, then the largest list from its end until the whole fits. */
  static String fit(ObjectNode answer) {
    boolean cut = shortenTexts(answer);
    for (int size = sizeOf(answer); size > MOST_CHARACTERS; size = sizeOf(answer)) {
      cut = true;
      JsonNode largest = largestIn(answer);
      if (largest instanceof ArrayNode list && !list.isEmpty()) {
        // At least half stays each round, so that two large lists share the cut.
        int listSize = sizeOf(list);
        long keep = (long) list.size()
            * Math.max(listSize / 2, listSize - (size - MOST_CHARACTERS))
            / listSize;
        while (list.size() > keep) {
          list.remove(list.size() - 1);
        }
      } else {
        answer.properties().removeIf(field -> field.getValue().equals(largest));
      }
    }
    return (cut ? answer.put("truncated", true) : answer).toString();
  }

  private static JsonNode largestIn(ObjectNode answer) {
    return answer
        .valueStream()
        .max(Comparator.comparingInt(AnswerLimits::sizeOf))
        .orElseThrow();
  }

  private static boolean shortenTexts(JsonNode node) {
    boolean cut = false;
    if (node instanceof ObjectNode object) {
      for (Map.Entry<String, JsonNode> field : object.properties()) {
        cut |= shorten(field.getValue(), field::setValue);
      }
    } else if (node instanceof ArrayNode list) {
      for (int index = 0; index < list.size(); index++) {
        int at = index;
        cut |= shorten(list.get(at), text -> list.set(at, text));
      }
    }
    return cut;
  }

  private static boolean shorten(JsonNode value, Consumer<JsonNode> replace) {
    if (!value.isTextual() || value.asText().length() <= LONGEST_TEXT) {
      return shortenTexts(value);
    }
    replace.accept(TextNode.valueOf(Printable.cut(value.asText(), LONGEST_TEXT)));
    return true;
  }

  private static int sizeOf(JsonNode node) {
    return node.toString().length();
  }
}
