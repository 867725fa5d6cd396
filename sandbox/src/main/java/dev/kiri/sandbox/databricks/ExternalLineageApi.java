package dev.kiri.sandbox.databricks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.sandbox.databricks.LineageGraph.Edge;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;

/** Declared lineage. One end of each relationship, at least, is an external metadata object. */
record ExternalLineageApi(Metastore metastore, LineageGraph graph, Paging paging) {
  private static final String BASE = Routes.LINEAGE + "/external-lineage";
  private static final String SOURCE = "external_lineage_relationship.source";
  private static final String TARGET = "external_lineage_relationship.target";
  private static final String TABLE = ".table.name";
  private static final String OBJECT = ".external_metadata.name";

  void addTo(Routes routes) {
    routes.add("POST " + BASE, this::create);
    routes.add("PATCH " + BASE, this::update, "update_mask");
    routes.add(
        "GET " + BASE,
        this::list,
        "object_info" + TABLE,
        "object_info" + OBJECT,
        "lineage_direction",
        "page_size",
        "page_token");
    routes.add(
        "DELETE " + BASE,
        this::delete,
        SOURCE + TABLE,
        SOURCE + OBJECT,
        TARGET + TABLE,
        TARGET + OBJECT);
  }

  private Reply create(Exchange exchange) {
    Edge edge = edgeInBody(exchange);
    graph.connect(edge, ((ObjectNode) exchange.call().json()).retain("columns", "properties"));
    return Reply.ok(render(edge));
  }

  private Reply update(Exchange exchange) {
    List<String> mask = paging.quirks().contains(Quirk.NO_LINEAGE_COLUMN_UPDATES)
        ? exchange.mask("properties")
        : exchange.mask("columns", "properties");
    Edge edge = edgeInBody(exchange);
    graph.detailsOf(edge).remove(mask).setAll(((ObjectNode) exchange.call().json()).retain(mask));
    return Reply.ok(render(edge));
  }

  private Reply delete(Exchange exchange) {
    if (!exchange.call().body().isEmpty()) {
      throw ApiError.invalid("DELETE takes no body.");
    }
    graph.disconnect(
        authorized(exchange, endInQuery(exchange, SOURCE), endInQuery(exchange, TARGET)));
    return Reply.empty();
  }

  private Reply list(Exchange exchange) {
    StoredSecurable subject = endInQuery(exchange, "object_info");
    subject.requireVisible(exchange.caller());
    Function<Edge, StoredSecurable> neighbour = switch (exchange.query("lineage_direction")) {
      case "UPSTREAM" -> Edge::source;
      case "DOWNSTREAM" -> Edge::target;
      default -> throw ApiError.invalid("Invalid lineage_direction.");
    };
    List<Edge> edges = graph.edgesOf(subject).stream()
        .filter(edge -> !neighbour.apply(edge).equals(subject))
        .sorted(
            Comparator.comparing(neighbour.andThen(StoredSecurable::fullName), Paging.SCRAMBLED))
        .toList();
    return paging.page(
        exchange,
        "external_lineage_relationships",
        edges,
        1000,
        edge -> entry(exchange.caller(), edge, neighbour.apply(edge)));
  }

  private Optional<JsonNode> entry(Principal caller, Edge edge, StoredSecurable neighbour) {
    ObjectNode entry = Reply.object().set("external_lineage_info", render(edge));
    if (neighbour instanceof StoredExternalObject object) {
      entry.set(
          "external_metadata_info", object.toJson().retain("name", "system_type", "entity_type"));
    } else if (neighbour instanceof Table table
        && metastore.holds(table)
        && table.visibleTo(caller)) {
      entry
          .putObject("table_info")
          .put("catalog_name", table.schema.catalog.name)
          .put("schema_name", table.schema.name)
          .put("name", table.name);
    } else {
      return Optional.empty();
    }
    return Optional.of(entry);
  }

  private Edge edgeInBody(Exchange exchange) {
    JsonNode body = exchange.body("source", "target", "columns", "properties");
    Edge edge =
        authorized(exchange, endInBody(body.path("source")), endInBody(body.path("target")));
    for (JsonNode mapping : body.path("columns")) {
      Exchange.only(mapping, "source", "target");
      requireColumn(edge.source(), Exchange.text(mapping, "source"));
      requireColumn(edge.target(), Exchange.text(mapping, "target"));
    }
    return edge;
  }

  private Edge authorized(Exchange exchange, StoredSecurable source, StoredSecurable target) {
    if (source.equals(target) || (source instanceof Table && target instanceof Table)) {
      throw ApiError.invalid("A relationship joins an external metadata object to another object.");
    }
    source.require(
        exchange.caller(), source instanceof Table ? Privilege.SELECT : Privilege.MODIFY);
    target.require(exchange.caller(), Privilege.MODIFY);
    if (target instanceof Table table
        && table.kind.isView()
        && paging.quirks().contains(Quirk.NO_LINEAGE_INTO_VIEWS)) {
      throw table.refusal(Privilege.MODIFY);
    }
    return new Edge(source, target);
  }

  private static void requireColumn(StoredSecurable end, String column) {
    boolean there = end instanceof Table table
        ? table.findColumn(column).isPresent()
        : ((StoredExternalObject) end).declares(column);
    if (!there) {
      throw ApiError.invalid(
          "Column '%s' is not a column of %s.".formatted(column, end.fullName()));
    }
  }

  private StoredSecurable endInBody(JsonNode end) {
    if (Exchange.only(end, "table", "external_metadata").size() != 1) {
      throw ApiError.invalid("An end of a relationship names exactly one object.");
    }
    String name = Exchange.text(Exchange.only(end.iterator().next(), "name"), "name");
    return end.has("table") ? metastore.tableNamed(name) : graph.objects.get(name);
  }

  private StoredSecurable endInQuery(Exchange exchange, String prefix) {
    String table = exchange.call().query().get(prefix + TABLE);
    return table != null
        ? metastore.tableNamed(table)
        : graph.objects.get(exchange.query(prefix + OBJECT));
  }

  private ObjectNode render(Edge edge) {
    ObjectNode json = graph.detailsOf(edge).deepCopy();
    Map.of("source", edge.source(), "target", edge.target())
        .forEach((role, end) -> json.putObject(role)
            .putObject(end instanceof Table ? "table" : "external_metadata")
            .put("name", end.fullName()));
    return json.put(
        "id",
        UUID.nameUUIDFromBytes(
                (edge.source().fullName() + " " + edge.target().fullName()).getBytes(UTF_8))
            .toString());
  }
}
