package dev.kiri.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Stands in for the example's pipelines: creates the tables and volumes its contracts describe,
 * with no governance on them.
 */
public final class ExampleEstate {
  /** A table or view to create. */
  public record Relation(SeedTableName name, boolean view, List<SeedColumn> columns) {}

  public static final String PROJECT = "examples/acme-studios";

  private static final List<String> LAYERS = List.of("bronze", "silver", "gold");
  private static final YAMLMapper YAML = new YAMLMapper();

  private ExampleEstate() {}

  /**
   * Creates the catalog, its schemas, tables and volumes, and the users who are to own some.
   * Returns the tables.
   */
  public static List<SeedTableName> seed(UnityClient client, Path project) throws IOException {
    JsonNode config = YAML.readTree(project.resolve("kiri.yml").toFile());
    String catalog = config.at("/targets/unity/catalog").asText();
    client.createCatalog(catalog);
    Set.copyOf(config.path("domains").findValuesAsText("principal")).forEach(client::createUser);

    LAYERS.forEach(layer -> client.createSchema(catalog, layer));
    List<Relation> relations = relations(project, catalog);
    for (Relation relation : relations) {
      if (relation.view()) {
        client.createView(relation.name(), relation.columns());
      } else {
        client.createTable(relation.name(), relation.columns());
      }
    }
    volumes(project, catalog).forEach(client::createVolume);
    return relations.stream().map(Relation::name).toList();
  }

  public static List<Relation> relations(Path project, String catalog) throws IOException {
    List<Relation> relations = new ArrayList<>();
    for (String type : List.of("table", "view")) {
      objects(project, catalog, type)
          .forEach((name, object) ->
              relations.add(new Relation(name, type.equals("view"), columnsOf(object))));
    }
    return relations;
  }

  public static Set<SeedTableName> volumes(Path project, String catalog) throws IOException {
    return objects(project, catalog, "volume").keySet();
  }

  private static Map<SeedTableName, JsonNode> objects(
      Path project, String catalog, String physicalType) throws IOException {
    Map<SeedTableName, JsonNode> objects = new LinkedHashMap<>();
    for (String layer : LAYERS) {
      for (Path file : contractsIn(project.resolve("contracts").resolve(layer))) {
        for (JsonNode object : YAML.readTree(file.toFile()).path("schema")) {
          if (object.path("physicalType").asText("table").equals(physicalType)) {
            objects.put(new SeedTableName(catalog, layer, object.path("name").asText()), object);
          }
        }
      }
    }
    return objects;
  }

  public static List<Path> contractsIn(Path folder) throws IOException {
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
