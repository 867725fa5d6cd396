package dev.kiri.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The standard's 68-table example contract, and its tables as a copy from PostgreSQL would make
 * them.
 */
record AdventureWorks(String text) {
  private static final Map<String, String> LAKE_TYPES = Map.of(
      "serial",
      "int",
      "int4",
      "int",
      "int2",
      "smallint",
      "numeric",
      "decimal(19,4)",
      "timestamp",
      "timestamp",
      "date",
      "date",
      "bytea",
      "binary",
      "Flag",
      "boolean");

  static AdventureWorks load() throws IOException {
    return new AdventureWorks(
        Files.readString(
            Checkout.shared(
                "odcs/contracts/open-data-contract-standard/docs__examples__all__postgresql-adventureworks-contract.odcs.yaml")));
  }

  /** Creates the tables bare, and returns each with its part of the contract. */
  Map<TableName, JsonNode> createTables(LiveCatalog catalog, String schema) throws IOException {
    Map<TableName, JsonNode> tables = new LinkedHashMap<>();
    for (JsonNode object : new YAMLMapper().readTree(text).path("schema")) {
      TableName table =
          new TableName(catalog.name(), schema, object.path("physicalName").asText());
      catalog.createTable(
          table,
          object
              .path("properties")
              .valueStream()
              .map(property -> column(property, catalog))
              .toList());
      tables.put(table, object);
    }
    return tables;
  }

  private static SeedColumn column(JsonNode property, LiveCatalog catalog) {
    String type = property.path("physicalType").asText();
    return SeedColumn.of(
        property.path("name").asText(),
        catalog.ownTypes().contains(type) ? type : LAKE_TYPES.getOrDefault(type, "string"));
  }
}
