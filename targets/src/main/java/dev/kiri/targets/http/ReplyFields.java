package dev.kiri.targets.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.kiri.executor.live.TargetException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Reads one object of a reply. A field is required unless the method says otherwise. A list or map
 * may be absent, since servers leave out empty ones, but a value of the wrong type never passes for
 * an empty one.
 *
 * @param subject what the object describes, for messages
 */
public record ReplyFields(String subject, JsonNode json) {
  public static final ObjectMapper JSON = new ObjectMapper();

  public boolean has(String field) {
    return json.hasNonNull(field);
  }

  public String text(String field) {
    return required(field, JsonNode::isTextual).asText();
  }

  public String textOrEmpty(String field) {
    return has(field) ? text(field) : "";
  }

  /** Some APIs put numbers in quotes. */
  public long number(String field) {
    return required(field, value -> value.asText().matches("-?[0-9]{1,18}")).asLong();
  }

  public long numberOr(String field, long fallback) {
    return has(field) ? number(field) : fallback;
  }

  public int integer(String field) {
    return required(field, JsonNode::isInt).asInt();
  }

  public boolean flag(String field) {
    return required(field, JsonNode::isBoolean).asBoolean();
  }

  public boolean flagOr(String field, boolean fallback) {
    return has(field) ? flag(field) : fallback;
  }

  public ReplyFields object(String field) {
    return new ReplyFields(subject, required(field, JsonNode::isObject));
  }

  public ReplyFields objectOrEmpty(String field) {
    return has(field) ? object(field) : new ReplyFields(subject, MissingNode.getInstance());
  }

  public List<ReplyFields> objects(String field) {
    return items(field).map(item -> new ReplyFields(subject, item)).toList();
  }

  public List<ReplyFields> requiredObjects(String field) {
    required(field, JsonNode::isArray);
    return objects(field);
  }

  public List<String> texts(String field) {
    return items(field).map(JsonNode::asText).toList();
  }

  public Map<String, String> textsByKey(String field) {
    Map<String, String> texts = new HashMap<>();
    objectOrEmpty(field).json().forEachEntry((name, value) -> texts.put(name, value.asText("")));
    return Collections.unmodifiableMap(texts);
  }

  /** Says that a field is not there. */
  public String lack(String field) {
    return "the catalog's answer about %s lacks '%s'".formatted(subject, field);
  }

  private Stream<JsonNode> items(String field) {
    return has(field) ? required(field, JsonNode::isArray).valueStream() : Stream.empty();
  }

  public JsonNode required(String field, Predicate<JsonNode> fits) {
    JsonNode value = json.path(field);
    if (!fits.test(value)) {
      throw TargetException.failed(lack(field) + "; check the target's host and type");
    }
    return value;
  }
}
