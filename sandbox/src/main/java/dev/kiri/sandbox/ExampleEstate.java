package dev.kiri.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Stands in for the example's pipelines: creates the tables its contracts describe, with no
 * governance on them.
 */
final class ExampleEstate {
  static final String PROJECT = "examples/acme-studios";

  private static final YAMLMapper YAML = new YAMLMapper();

  private ExampleEstate() {}

  /** Creates the catalog, its tables and the users who are to own some. Returns the tables. */
  static List<TableName> seed(UnityClient client, Path project) throws IOException {
    JsonNode config = YAML.readTree(project.resolve("kiri.yml").toFile());
    String catalog = config.at("/targets/unity/catalog").asText();
    client.createCatalog(catalog);
    Set.copyOf(config.path("domains").findValuesAsText("principal")).forEach(client::createUser);

    List<TableName> tables = new ArrayList<>();
    for (String layer : List.of("bronze", "silver", "gold")) {
      client.createSchema(catalog, layer);
      for (Path file : contractsIn(project.resolve("contracts").resolve(layer))) {
        for (JsonNode object : YAML.readTree(file.toFile()).path("schema")) {
          TableName name = new TableName(catalog, layer, object.path("name").asText());
          if (object.path("physicalType").asText().equals("view")) {
            client.createView(name, columnsOf(object));
          } else {
            client.createTable(name, columnsOf(object));
          }
          tables.add(name);
        }
      }
    }
    return tables;
  }

  static List<Path> contractsIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.toString().endsWith(".yaml")).sorted().toList();
    }
  }

  private static List<SeedColumn> columnsOf(JsonNode object) {
    List<SeedColumn> columns = new ArrayList<>();
    int partitions = 0;
    for (JsonNode property : object.path("properties")) {
      SeedColumn column = SeedColumn.of(
          property.path("name").asText(), property.path("physicalType").asText("string"));
      columns.add(
          property.path("partitioned").asBoolean() ? column.partitionedAt(partitions++) : column);
    }
    return columns;
  }
}
