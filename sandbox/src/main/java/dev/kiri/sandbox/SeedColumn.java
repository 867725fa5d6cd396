package dev.kiri.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A column to create, described as Spark describes one to the server.
 *
 * @param typeText the SQL type, such as {@code bigint}
 * @param deltaType the same type in a Delta schema, such as {@code "long"}
 */
public record SeedColumn(
    String name,
    String typeText,
    JsonNode deltaType,
    boolean nullable,
    @Nullable String comment,
    @Nullable Integer partitionIndex) {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final Map<String, String> DELTA_SPELLING = Map.of(
      "int",
      "integer",
      "bigint",
      "long",
      "smallint",
      "short",
      "tinyint",
      "byte",
      "varchar",
      "string");

  /** A nullable column of a type that is not nested. */
  public static SeedColumn of(String name, String typeText) {
    String deltaType = DELTA_SPELLING.getOrDefault(baseOf(typeText), typeText);
    return of(name, typeText, NODES.textNode(deltaType));
  }

  public static SeedColumn of(String name, String typeText, JsonNode deltaType) {
    return new SeedColumn(name, typeText, deltaType, true, null, null);
  }

  public SeedColumn notNull() {
    return new SeedColumn(name, typeText, deltaType, false, comment, partitionIndex);
  }

  /**
   * The comment is kept out of {@code type_json}, where a careless schema update would erase it.
   */
  public SeedColumn withComment(String text) {
    return new SeedColumn(name, typeText, deltaType, nullable, text, partitionIndex);
  }

  public SeedColumn partitionedAt(int index) {
    return new SeedColumn(name, typeText, deltaType, nullable, comment, index);
  }

  public ObjectNode toDeltaField() {
    ObjectNode field = NODES.objectNode().put("name", name);
    field.set("type", deltaType);
    field.put("nullable", nullable).putObject("metadata");
    return field;
  }

  public ObjectNode toJson(int position) {
    return NODES
        .objectNode()
        .put("name", name)
        .put("position", position)
        .put("type_text", typeText)
        .put("type_name", typeName())
        .put("type_json", toDeltaField().toString())
        .put("nullable", nullable)
        .put("comment", comment)
        .put("partition_index", partitionIndex);
  }

  private String typeName() {
    String base = deltaType.isTextual()
        ? baseOf(deltaType.asText())
        : deltaType.path("type").asText();
    return base.equals("integer") ? "INT" : base.toUpperCase(Locale.ROOT);
  }

  private static String baseOf(String type) {
    return type.replaceFirst("\\(.*", "");
  }
}
