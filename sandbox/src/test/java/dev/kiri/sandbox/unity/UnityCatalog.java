package dev.kiri.sandbox.unity;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.github.tomakehurst.wiremock.http.ResponseDefinition;
import dev.kiri.sandbox.SeedColumn;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.UnityClient;
import dev.kiri.sandbox.fixture.CatalogProxy;
import dev.kiri.sandbox.fixture.LiveSecurables;
import dev.kiri.sandbox.fixture.PropertyCatalog;
import dev.kiri.sandbox.fixture.SeedObject;
import dev.kiri.sandbox.fixture.Spot;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** A catalog on the shared open-source server, which kiri reaches through a proxy. */
public final class UnityCatalog extends PropertyCatalog {
  public static final CatalogProxy PROXY = new CatalogProxy(SharedUnity.SERVER.uri());

  private static final AtomicInteger COUNT = new AtomicInteger();
  private static final UnityClient CLIENT = SharedUnity.CLIENT;

  private final String name = "test" + COUNT.incrementAndGet();
  private final Set<String> schemas = new HashSet<>();

  public UnityCatalog() {
    super(PROXY);
    CLIENT.createCatalog(name);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String targetKeys() {
    return "type: unity-oss\nhost: ${UC_HOST}\ntoken: ${UC_TOKEN:-}\n";
  }

  @Override
  public Map<String, String> environment() {
    return Map.of("UC_HOST", PROXY.uri().toString());
  }

  @Override
  public void createTable(SeedTableName table, List<SeedColumn> columns) {
    if (schemas.add(table.schema())) {
      CLIENT.createSchema(name, table.schema());
    }
    CLIENT.createTable(table, columns);
  }

  @Override
  public void dropTable(SeedTableName table) {
    CLIENT.dropTable(table);
  }

  @Override
  public void reshape(SeedTableName table, List<SeedColumn> columns) {
    Map<String, String> comments = columnComments(table);
    CLIENT.editColumns(table, fields -> {
      fields.removeAll().addAll(columns.stream().map(SeedColumn::toDeltaField).toList());
      putComments(fields, comments);
    });
  }

  @Override
  public List<String> shape(SeedTableName table) {
    return CLIENT
        .table(table)
        .path("columns")
        .valueStream()
        .map(column -> Stream.of(
                "position", "name", "type_text", "type_name", "nullable", "partition_index")
            .map(key -> column.path(key).asText())
            .collect(joining(" ")))
        .toList();
  }

  @Override
  public void forbid(SeedTableName table) {
    PROXY.answer(
        call -> call.url().contains("/tables/" + table)
            || call.url().equals(UnityClient.deltaPath(table)),
        CatalogProxy.json(
            403, "{\"error_code\": \"PERMISSION_DENIED\", \"message\": \"Access denied.\"}"));
    leaveOutOfListings(table, call -> call.url().contains("/tables?"), "tables");
  }

  @Override
  public String comment(Spot spot) {
    return spot.column() == null
        ? CLIENT.table(spot.table()).path("comment").asText("")
        : columnComments(spot.table()).getOrDefault(spot.column(), "");
  }

  @Override
  public void setComment(Spot spot, String comment) {
    if (spot.column() == null) {
      CLIENT.setComment(spot.table(), comment);
      return;
    }
    Map<String, String> comments = columnComments(spot.table());
    comments.put(spot.column(), comment);
    CLIENT.editColumns(spot.table(), fields -> putComments(fields, comments));
  }

  @Override
  public String createPrincipal(String role) {
    String email = role + "-" + name + "@example.com";
    CLIENT.createUser(email);
    return email;
  }

  @Override
  public Optional<String> owner(SeedTableName table) {
    return Optional.ofNullable(CLIENT.table(table).path("owner").textValue());
  }

  @Override
  public void setOwner(SeedTableName table, String principal) {
    CLIENT.setOwner(table, principal);
  }

  @Override
  public Map<String, String> properties(SeedTableName table) {
    Map<String, String> properties = new TreeMap<>();
    CLIENT
        .table(table)
        .path("properties")
        .forEachEntry((key, value) -> properties.put(key, value.asText()));
    return properties;
  }

  @Override
  protected void setProperty(SeedTableName table, String key, String value) {
    CLIENT.setProperty(table, key, value);
  }

  @Override
  protected void removeProperty(SeedTableName table, String key) {
    CLIENT.removeProperty(table, key);
  }

  @Override
  public void create(SeedObject object) {
    SeedTableName parts = object.inSchema();
    Map<String, String> body = new HashMap<>(
        Map.of("catalog_name", name, "schema_name", parts.schema(), "name", parts.table()));
    if (object.kind().equals("volume")) {
      body.put("volume_type", "EXTERNAL");
      body.put(
          "storage_location",
          Path.of("target", "volumes", object.name()).toUri().toString());
    }
    CLIENT.send("POST", UnityClient.API + "/" + object.kind() + "s", body);
  }

  @Override
  public void dropVolume(SeedTableName volume) {
    CLIENT.send("DELETE", UnityClient.API + "/volumes/" + volume, null);
  }

  @Override
  public State state(SeedObject object) {
    JsonNode json = CLIENT.send("GET", pathOf(object), null);
    return new State(
        json.path("comment").asText(""),
        json.path("owner").asText(""),
        under("kiri.tag.", properties(object)));
  }

  @Override
  public void setComment(SeedObject object, String comment) {
    CLIENT.send("PATCH", pathOf(object), Map.of("comment", comment));
  }

  @Override
  public void setForeignTag(SeedObject object, String key, String value) {
    Map<String, String> properties = properties(object);
    properties.put(key, value);
    CLIENT.send("PATCH", pathOf(object), Map.of("properties", properties));
  }

  @Override
  public Optional<String> foreignTag(SeedObject object, String key) {
    return Optional.ofNullable(properties(object).get(key));
  }

  @Override
  public Map<String, String> fieldComments(SeedTableName table) {
    return LiveSecurables.fieldCommentsIn(CLIENT
        .table(table)
        .path("columns")
        .valueStream()
        .map(column -> column.path("type_json").asText()));
  }

  private static Map<String, String> properties(SeedObject object) {
    Map<String, String> properties = new TreeMap<>();
    CLIENT
        .send("GET", pathOf(object), null)
        .path("properties")
        .forEachEntry((key, value) -> properties.put(key, value.asText()));
    return properties;
  }

  private static String pathOf(SeedObject object) {
    return "%s/%ss/%s".formatted(UnityClient.API, object.kind(), object.name());
  }

  @Override
  protected ResponseDefinition refusal() {
    return CatalogProxy.json(
        400, "{\"error_code\": \"INVALID_ARGUMENT\", \"message\": \"Not now.\"}");
  }

  private static Map<String, String> columnComments(SeedTableName table) {
    Map<String, String> comments = new HashMap<>();
    for (JsonNode column : CLIENT.table(table).path("columns")) {
      if (column.hasNonNull("comment")) {
        comments.put(column.path("name").asText(), column.path("comment").asText());
      }
    }
    return comments;
  }

  private static void putComments(ArrayNode fields, Map<String, String> comments) {
    for (JsonNode field : fields) {
      String comment = comments.get(field.path("name").asText());
      if (comment != null) {
        field.withObjectProperty("metadata").put("comment", comment);
      }
    }
  }
}
