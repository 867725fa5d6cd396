package dev.kiri.graph.delta;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.StructField;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A table's schema in types that Kernel can read, and that give the same values. Kernel has no
 * void, so that becomes a string which is always null. It reads a widened integer only into a
 * decimal that could hold any int or long, so each decimal gets the greatest precision.
 */
final class ReadableSchema {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern DECIMAL =
      Pattern.compile("decimal\\(\\s*(\\d{1,2})\\s*,\\s*(\\d{1,2})\\s*\\)");
  private static final String DECLARED_PRECISION = "kiri.precision";
  private static final List<String> TYPE_KEYS =
      List.of("type", "elementType", "keyType", "valueType", "fromType");

  private ReadableSchema() {}

  static String of(String schemaString) {
    try {
      JsonNode schema = JSON.readTree(schemaString);
      for (JsonNode column : schema.path("fields")) {
        Matcher decimal = DECIMAL.matcher(column.path("type").asText());
        if (decimal.matches()) {
          column
              .withObjectProperty("metadata")
              .put(DECLARED_PRECISION, Integer.parseInt(decimal.group(1)));
        }
      }
      respell(schema);
      return schema.toString();
    } catch (JsonProcessingException malformed) {
      // Kernel says what is wrong with it, if it is the newest.
      return schemaString;
    }
  }

  /** The precision that the log gives a decimal column. */
  static long precisionOf(StructField column) {
    return column.getMetadata().get(DECLARED_PRECISION) instanceof Long declared
        ? declared
        : ((DecimalType) column.getDataType()).getPrecision();
  }

  private static void respell(JsonNode node) {
    for (String key : TYPE_KEYS) {
      if (node instanceof ObjectNode object && node.path(key).isTextual()) {
        object.put(key, readable(node.path(key).asText()));
      }
    }
    node.forEach(ReadableSchema::respell);
  }

  private static String readable(String type) {
    Matcher decimal = DECIMAL.matcher(type);
    if (decimal.matches()) {
      return "decimal(38," + decimal.group(2) + ")";
    }
    return type.equalsIgnoreCase("void") ? "string" : type;
  }
}
