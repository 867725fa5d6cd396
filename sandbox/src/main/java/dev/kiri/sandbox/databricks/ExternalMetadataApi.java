package dev.kiri.sandbox.databricks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** External metadata objects, which everyone can read. */
record ExternalMetadataApi(Metastore metastore, LineageGraph graph, Paging paging) {
  private static final String BASE = Routes.LINEAGE + "/external-metadata";
  private static final Pattern SYSTEM_TYPE = Pattern.compile(
      "AMAZON_REDSHIFT|AZURE_SYNAPSE|CONFLUENT|DATABRICKS|GOOGLE_BIGQUERY|KAFKA|LOOKER|MONGODB"
          + "|MICROSOFT_FABRIC|MICROSOFT_SQL_SERVER|MYSQL|ORACLE|OTHER|POSTGRESQL|POWER_BI"
          + "|SALESFORCE|SAP|SERVICENOW|SNOWFLAKE|STREAM_NATIVE|TABLEAU|TERADATA|WORKDAY");

  void addTo(Routes routes) {
    routes.add("POST " + BASE, this::create);
    routes.add("GET " + BASE, this::list, "page_size", "page_token");
    routes.add("GET " + BASE + "/*", exchange -> Reply.ok(addressed(exchange).toJson()));
    routes.add("PATCH " + BASE + "/*", this::update, "update_mask");
    routes.add("DELETE " + BASE + "/*", this::delete);
  }

  private Reply create(Exchange exchange) {
    metastore.require(exchange.caller(), Privilege.CREATE_EXTERNAL_METADATA);
    ObjectNode fields = body(exchange);
    StoredExternalObject object = new StoredExternalObject(
        Exchange.text(fields, "name"), exchange.caller().name(), checked(fields));
    graph.add(object);
    return Reply.ok(object.toJson());
  }

  private Reply list(Exchange exchange) {
    return paging.page(
        exchange,
        "external_metadata",
        graph.objects.list(),
        1000,
        object -> Optional.of(object.toJson()));
  }

  private Reply update(Exchange exchange) {
    StoredExternalObject object = addressed(exchange);
    List<String> mask = exchange.mask(
        "system_type", "entity_type", "columns", "description", "url", "properties", "owner");
    ObjectNode given = body(exchange);
    if (mask.contains("owner")) {
      object.require(exchange.caller(), Privilege.MANAGE);
      if (mask.size() > 1) {
        throw ApiError.invalid("The owner cannot be updated together with other fields.");
      }
      object.setOwner(metastore.principal(Exchange.text(given, "owner")).name());
    } else {
      object.require(exchange.caller(), Privilege.MODIFY);
      ObjectNode after = checked(object.fields.deepCopy().remove(mask).setAll(given.retain(mask)));
      object.fields.removeAll().setAll(after);
    }
    return Reply.ok(object.toJson());
  }

  private Reply delete(Exchange exchange) {
    StoredExternalObject object = addressed(exchange);
    object.require(exchange.caller(), Privilege.MANAGE);
    graph.remove(object);
    return Reply.empty();
  }

  private StoredExternalObject addressed(Exchange exchange) {
    return graph.objects.get(exchange.segment(0));
  }

  private static ObjectNode body(Exchange exchange) {
    return (ObjectNode) exchange.body(
        "name",
        "system_type",
        "entity_type",
        "columns",
        "description",
        "url",
        "properties",
        "owner");
  }

  private static ObjectNode checked(ObjectNode fields) {
    Exchange.text(fields, "entity_type");
    if (!SYSTEM_TYPE.matcher(Exchange.text(fields, "system_type")).matches()) {
      throw ApiError.invalid("Invalid system_type.");
    }
    if (!Stream.of("columns", "properties")
        .flatMap(key -> fields.path(key).valueStream())
        .allMatch(JsonNode::isTextual)) {
      throw ApiError.invalid("Columns and properties must be strings.");
    }
    return fields;
  }
}
