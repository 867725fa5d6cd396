package dev.kiri.executor.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.kiri.planner.live.CatalogException;
import java.util.HashMap;
import java.util.Map;

/** Reads the JSON that servers answer with. */
public final class Bodies {
  public static final ObjectMapper JSON = new ObjectMapper();

  private Bodies() {}

  /** The text that an item must have under a key. */
  public static String required(JsonNode item, String key) {
    if (!item.path(key).isTextual()) {
      throw new CatalogException(
          CatalogException.Reason.FAILED,
          "the catalog's answer lacks '%s'; check the target's host and type".formatted(key));
    }
    return item.path(key).asText();
  }

  /** An object of texts, in a map that the caller may change. */
  public static Map<String, String> texts(JsonNode object) {
    Map<String, String> texts = new HashMap<>();
    object.forEachEntry((name, value) -> texts.put(name, value.asText("")));
    return texts;
  }
}
