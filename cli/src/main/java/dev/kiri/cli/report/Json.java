package dev.kiri.cli.report;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.Writer;

/** Streams one indented JSON document. */
public final class Json {
  private static final ObjectMapper MAPPER = JsonMapper.builder()
      .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
      .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
      .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
      .build();

  /** Writes the document's value. */
  @FunctionalInterface
  public interface Content {
    void writeTo(JsonGenerator json) throws IOException;
  }

  private static final ObjectMapper SNAKE_CASE = JsonMapper.builder()
      .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
      .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
      .build();

  private Json() {}

  public static void write(Writer out, Content content) throws IOException {
    try (JsonGenerator json = MAPPER.createGenerator(out).useDefaultPrettyPrinter()) {
      content.writeTo(json);
    }
    out.write("\n");
  }

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  /** Any value as a tree, with records' components in snake case. */
  public static JsonNode tree(Object value) {
    return SNAKE_CASE.valueToTree(value);
  }
}
