package dev.kiri.targets.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.kiri.executor.live.TargetException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Reads the JSON that servers answer with. */
public final class Bodies {
  public static final ObjectMapper JSON = new ObjectMapper();

  private Bodies() {}

  /** The text that an item must have under a key. */
  public static String required(JsonNode item, String key) {
    return required(item, key, JsonNode::isTextual).asText();
  }

  public static JsonNode required(JsonNode item, String key, Predicate<JsonNode> kind) {
    if (!kind.test(item.path(key))) {
      throw new TargetException(
          TargetException.Reason.FAILED,
          "the catalog's answer lacks '%s'; check the target's host and type".formatted(key));
    }
    return item.path(key);
  }

  public static int requiredInt(JsonNode item, String key) {
    return required(item, key, JsonNode::isInt).asInt();
  }

  public static List<JsonNode> requiredList(JsonNode item, String key) {
    return required(item, key, JsonNode::isArray).valueStream().toList();
  }

  /** An object of texts, in a map that the caller may change. */
  public static Map<String, String> texts(JsonNode object) {
    Map<String, String> texts = new HashMap<>();
    object.forEachEntry((name, value) -> texts.put(name, value.asText("")));
    return texts;
  }
}
