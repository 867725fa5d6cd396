package dev.kiri.sandbox.databricks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.sandbox.SeedColumn;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Catalogs, schemas, tables and volumes, and changes to models. */
record TablesApi(Metastore metastore, Paging paging) {
  private static final int TABLES_A_PAGE = 50;
  private static final int OTHERS_A_PAGE = 1000;

  void addTo(Routes routes) {
    String get = "GET " + Routes.UC;
    routes.add(
        get + "/catalogs",
        this::listCatalogs,
        "max_results",
        "page_token",
        "include_browse",
        "include_unbound");
    routes.add(
        get + "/schemas",
        this::listSchemas,
        "max_results",
        "page_token",
        "include_browse",
        "catalog_name");
    routes.add(
        get + "/tables",
        this::listTables,
        "max_results",
        "page_token",
        "include_browse",
        "catalog_name",
        "schema_name",
        "omit_columns",
        "omit_properties",
        "omit_username");
    routes.add(
        get + "/volumes",
        this::listVolumes,
        "max_results",
        "page_token",
        "include_browse",
        "catalog_name",
        "schema_name");
    for (String type : List.of("catalog", "schema", "volume", "model")) {
      routes.add("PATCH " + Routes.UC + "/" + type + "s/*", exchange -> update(exchange, type));
    }
    for (String type : List.of("catalog", "schema", "table", "volume")) {
      routes.add(get + "/" + type + "s/*", exchange -> get(exchange, type), "include_browse");
    }
    routes.add("PATCH " + Routes.UC + "/tables/*", this::setOwner);
  }

  private Reply listCatalogs(Exchange exchange) {
    return paging.page(
        exchange,
        "catalogs",
        metastore.catalogs.list(),
        OTHERS_A_PAGE,
        each -> render(exchange, each));
  }

  private Reply listSchemas(Exchange exchange) {
    Catalog catalog = metastore.catalogs.get(exchange.query("catalog_name"));
    requireAccess(exchange, catalog);
    return paging.page(
        exchange, "schemas", catalog.schemas.list(), OTHERS_A_PAGE, each -> render(exchange, each));
  }

  private Reply listTables(Exchange exchange) {
    Schema schema = metastore
        .catalogs
        .get(exchange.query("catalog_name"))
        .schemas
        .get(exchange.query("schema_name"));
    requireAccess(exchange, schema);
    return paging.page(
        exchange,
        "tables",
        schema.tables.list(),
        TABLES_A_PAGE,
        table ->
            table.visibility == Table.Visibility.LISTED || exchange.caller().admin()
                ? render(exchange, table)
                : Optional.empty());
  }

  private Reply listVolumes(Exchange exchange) {
    Schema schema = metastore
        .catalogs
        .get(exchange.query("catalog_name"))
        .schemas
        .get(exchange.query("schema_name"));
    requireAccess(exchange, schema);
    return paging.page(
        exchange, "volumes", schema.volumes.list(), OTHERS_A_PAGE, each -> render(exchange, each));
  }

  /** For its owner, or a holder of MANAGE. */
  private Reply update(Exchange exchange, String type) {
    StoredSecurable found = metastore.securable(type, exchange.segment(0));
    JsonNode fields = exchange.body("comment", "owner");
    found.require(exchange.caller(), Privilege.MANAGE);
    if (fields.valueStream().allMatch(JsonNode::isNull)) {
      throw ApiError.invalid("Nothing to update.");
    }
    if (fields.hasNonNull("owner")) {
      found.owner = metastore.principal(Exchange.text(fields, "owner")).name();
    }
    found.comment = fields.path("comment").asText(found.comment);
    return Reply.ok(Reply.object().put("name", found.name));
  }

  private Reply get(Exchange exchange, String type) {
    StoredSecurable found = metastore.securable(type, exchange.segment(0));
    requireAccess(exchange, found);
    ObjectNode json = (ObjectNode) render(exchange, found).orElseThrow();
    if (found instanceof Table table && table.visibleTo(exchange.caller())) {
      table.constraints.forEach(
          each -> json.withArrayProperty("table_constraints").add(each));
    }
    return Reply.ok(json);
  }

  private Reply setOwner(Exchange exchange) {
    metastore.transfer(
        exchange.caller(),
        metastore.tableNamed(exchange.segment(0)),
        Exchange.text(exchange.body("owner"), "owner"));
    return Reply.empty();
  }

  private static void requireAccess(Exchange exchange, StoredSecurable securable) {
    if (!browses(exchange, securable)) {
      securable.requireVisible(exchange.caller());
    }
  }

  private static boolean browses(Exchange exchange, StoredSecurable securable) {
    return exchange.flag("include_browse") && securable.allows(exchange.caller(), Privilege.BROWSE);
  }

  private static Optional<JsonNode> render(Exchange exchange, StoredSecurable securable) {
    ObjectNode json =
        Reply.object().put("name", securable.name).put("full_name", securable.fullName());
    if (securable instanceof Table table) {
      json.put("catalog_name", table.schema.catalog.name)
          .put("schema_name", table.schema.name)
          .put("table_type", table.kind.name());
    } else if (securable instanceof Schema schema) {
      json.put("catalog_name", schema.catalog.name);
    } else if (securable instanceof Volume) {
      json.put("volume_type", "MANAGED");
    } else {
      json.put("catalog_type", "MANAGED_CATALOG");
    }
    if (!securable.visibleTo(exchange.caller())) {
      return browses(exchange, securable)
          ? Optional.of(json.put("browse_only", true))
          : Optional.empty();
    }
    if (!exchange.flag("omit_username")) {
      json.put("owner", securable.owner);
    }
    if (!securable.comment.isEmpty()) {
      json.put("comment", securable.comment);
    }
    if (securable instanceof Table table) {
      describe(exchange, table, json);
    }
    return Optional.of(json);
  }

  private static void describe(Exchange exchange, Table table, ObjectNode json) {
    json.put("table_id", new UUID(0, table.id).toString());
    if (table.kind.isView()) {
      json.put("view_definition", "SELECT 1");
    } else {
      json.put("data_source_format", table.format);
    }
    if (table.rowFilter != null) {
      json.set("row_filter", table.rowFilter);
    }
    if (table.kind.isFromPipeline()) {
      json.put("pipeline_id", new UUID(1, table.id).toString());
    }

    if (!exchange.flag("omit_properties")) {
      ObjectNode properties = json.putObject("properties").put("delta.minReaderVersion", "3");
      table.properties.forEach(properties::put);
    }
    if (!exchange.flag("omit_columns")) {
      ArrayNode columns = json.putArray("columns");
      for (SeedColumn column : table.columns) {
        columns.add(column
            .toJson(columns.size())
            .<ObjectNode>set("mask", table.masks.get(column.name()))
            .removeNulls());
      }
    }
  }
}
