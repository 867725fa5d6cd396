package dev.kiri.cli.mcp;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.contracts.Layer;
import dev.kiri.contracts.naming.Names;
import java.util.stream.Stream;

/** What an agent can ask, and with which arguments. */
enum Tool {
  SEARCH(
      "Find tables, columns, volumes and models, and described schemas and catalogs, by words in their names, descriptions and tags.",
      text("query", "What to look for, in plain words.").needed(),
      text("classification", "Only this class."),
      typed("pii", "boolean", "Only with, or only without, personal data."),
      choice("layer", "Only this layer.", Stream.of(Layer.values()).map(Layer::label)),
      text("domain", "Only this domain."),
      count("limit", "How many results. Default 10.")),
  DESCRIBE(
      "Everything known of one table, column, volume, model, schema or catalog: description, columns, keys, class, PII, owners, tags, usage.",
      reference().needed()),
  LINEAGE(
      "What feeds a table or column and what it feeds. Each edge says whether a contract declares it and whether it was observed.",
      reference().needed(),
      choice("direction", "Default: both.", Stream.of("upstream", "downstream", "both")),
      count("depth", "At most this many hops.")),
  IMPACT(
      "What a change to a table or column would reach downstream, nearest first, with owners and readers.",
      reference().needed(),
      count("depth", "At most this many hops.")),
  ACCESS(
      "Who can read a table or column, how, and whether they see it clear, masked or unknown; with owners, views and copies apart. The readers are complete only if 'not_read' is empty.",
      reference(),
      typed("users", "boolean", "List each user in place of their groups."),
      text(
          "principal",
          "Only this user or group. Without 'ref', the PII and restricted columns that it can read.")),
  DRIFT(
      "Where the catalog differed from the contracts when 'kiri catalog verify' last looked. No findings means no drift only if 'complete' is true.",
      reference()),
  GRAPH_SCHEMA("The labels, properties and relationships that the query tool knows."),
  QUERY(
      "Run one Cypher query that only reads, for what the other tools cannot answer. Call graph_schema first. Tables are Asset and columns are Attribute.",
      text("cypher", "One statement.").needed());

  private static final int MOST_COUNTED = 100;

  private record Argument(String name, ObjectNode schema, boolean required) {

    Argument needed() {
      return new Argument(name, schema, true);
    }
  }

  final String description;
  final String inputSchema;

  Tool(String description, Argument... arguments) {
    ObjectNode schema = JsonNodeFactory.instance
        .objectNode()
        .put("type", "object")
        .put("additionalProperties", false);
    ObjectNode properties = schema.putObject("properties");
    for (Argument argument : arguments) {
      properties.set(argument.name(), argument.schema());
      if (argument.required()) {
        schema.withArrayProperty("required").add(argument.name());
      }
    }
    this.description = description;
    this.inputSchema = schema.toString();
  }

  String label() {
    return Names.fold(name());
  }

  private static Argument reference() {
    return text("ref", "An id from search, a URN or a name, with #column for a column.");
  }

  private static Argument text(String name, String description) {
    return typed(name, "string", description);
  }

  private static Argument count(String name, String description) {
    Argument argument = typed(name, "integer", description);
    argument.schema().put("minimum", 1).put("maximum", MOST_COUNTED);
    return argument;
  }

  private static Argument choice(String name, String description, Stream<String> values) {
    Argument argument = text(name, description);
    values.forEach(argument.schema().putArray("enum")::add);
    return argument;
  }

  private static Argument typed(String name, String type, String description) {
    ObjectNode schema = JsonNodeFactory.instance.objectNode();
    return new Argument(name, schema.put("type", type).put("description", description), false);
  }
}
