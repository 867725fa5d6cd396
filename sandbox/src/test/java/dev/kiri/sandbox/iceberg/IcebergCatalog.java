package dev.kiri.sandbox.iceberg;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.tomakehurst.wiremock.http.ResponseDefinition;
import dev.kiri.sandbox.SeedColumn;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.CatalogProxy;
import dev.kiri.sandbox.fixture.JsonText;
import dev.kiri.sandbox.fixture.PropertyCatalog;
import dev.kiri.sandbox.fixture.SeedObject;
import dev.kiri.sandbox.fixture.Spot;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.inmemory.InMemoryFileIO;
import org.apache.iceberg.rest.RESTCatalog;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;

/**
 * An empty warehouse, which kiri reaches through a proxy and tests through Iceberg's Java client.
 */
public final class IcebergCatalog extends PropertyCatalog {
  static final CatalogProxy PROXY = new CatalogProxy(IcebergServer.SHARED.uri());
  static final RESTCatalog CLIENT = connect();

  public IcebergCatalog() {
    super(PROXY);
    IcebergServer.SHARED.reset();
  }

  private static RESTCatalog connect() {
    RESTCatalog client = new RESTCatalog();
    client.initialize(
        "tests",
        Map.of(
            "uri",
            IcebergServer.SHARED.uri().toString(),
            "io-impl",
            InMemoryFileIO.class.getName(),
            "rest-metrics-reporting-enabled",
            "false",
            "header." + IcebergServer.DIRECT,
            "true"));
    return client;
  }

  static TableIdentifier identifierOf(SeedTableName table) {
    return TableIdentifier.of(Namespace.of(table.schema().split("\\.")), table.table());
  }

  static Table load(SeedTableName table) {
    return CLIENT.loadTable(identifierOf(table));
  }

  /** Creates the table, and its namespaces if need be. */
  static Table create(SeedTableName table, Schema schema, PartitionSpec spec) {
    String[] levels = identifierOf(table).namespace().levels();
    for (int depth = 1; depth <= levels.length; depth++) {
      Namespace namespace = Namespace.of(Arrays.copyOf(levels, depth));
      if (!CLIENT.namespaceExists(namespace)) {
        CLIENT.createNamespace(namespace);
      }
    }
    return CLIENT.createTable(identifierOf(table), schema, spec);
  }

  static String error(int status, String type, String message) {
    return "{\"error\": {\"code\": %d, \"type\": \"%s\", \"message\": %s}}"
        .formatted(status, type, JsonText.quote(message));
  }

  @Override
  public String name() {
    return "lake";
  }

  @Override
  public String targetKeys() {
    return "type: iceberg\nhost: ${LAKE_HOST}\n";
  }

  @Override
  public Map<String, String> environment() {
    return Map.of("LAKE_HOST", PROXY.uri().toString());
  }

  @Override
  public boolean hasSiblings() {
    return false;
  }

  @Override
  public String typeName(String sparkType) {
    return Map.of("bigint", "long", "smallint", "int").getOrDefault(sparkType, sparkType);
  }

  @Override
  public List<String> ownTypes() {
    return List.of("uuid", "time");
  }

  @Override
  public void createTable(SeedTableName table, List<SeedColumn> columns) {
    AtomicInteger ids = new AtomicInteger();
    Schema schema = new Schema(columns.stream()
        .map(column -> fieldOf(column, ids.incrementAndGet(), column.comment(), ids))
        .toList());
    PartitionSpec.Builder spec = PartitionSpec.builderFor(schema);
    columns.stream()
        .filter(column -> column.partitionIndex() != null)
        .forEach(column -> spec.identity(column.name()));
    create(table, schema, spec.build());
  }

  @Override
  public void dropTable(SeedTableName table) {
    CLIENT.dropTable(identifierOf(table), false);
  }

  @Override
  public void reshape(SeedTableName table, List<SeedColumn> columns) {
    TableOperations operations = ((HasTableOperations) load(table)).operations();
    TableMetadata base = operations.current();
    AtomicInteger ids = new AtomicInteger(base.lastColumnId());
    Schema schema = new Schema(columns.stream()
        .map(column -> {
          Types.NestedField old = base.schema().asStruct().field(column.name());
          return old == null
              ? fieldOf(column, ids.incrementAndGet(), null, ids)
              : fieldOf(column, old.fieldId(), old.doc(), ids);
        })
        .toList());
    operations.commit(
        base, TableMetadata.buildFrom(base).setCurrentSchema(schema, ids.get()).build());
  }

  @Override
  public List<String> shape(SeedTableName table) {
    Table live = load(table);
    return live.schema().columns().stream()
        .map(field -> "%s %s %s %s %s"
            .formatted(
                field.fieldId(),
                field.name(),
                field.type(),
                field.isOptional(),
                live.spec().getFieldsBySourceId(field.fieldId())))
        .toList();
  }

  @Override
  public void forbid(SeedTableName table) {
    String listing = "/namespaces/" + table.schema() + "/tables";
    PROXY.answer(
        call -> call.path().endsWith(listing + "/" + table.table()),
        CatalogProxy.json(403, error(403, "ForbiddenException", "Access denied.")));
    leaveOutOfListings(table, call -> call.url().endsWith(listing), "identifiers");
  }

  @Override
  public String comment(Spot spot) {
    Table live = load(spot.table());
    return requireNonNullElse(
        spot.column() == null
            ? live.properties().get("comment")
            : live.schema().asStruct().field(spot.column()).doc(),
        "");
  }

  @Override
  public void setComment(Spot spot, String comment) {
    if (spot.column() == null) {
      setProperty(spot.table(), "comment", comment);
    } else {
      load(spot.table()).updateSchema().updateColumnDoc(spot.column(), comment).commit();
    }
  }

  @Override
  public String createPrincipal(String role) {
    return role + "@example.com";
  }

  @Override
  public Optional<String> owner(SeedTableName table) {
    return Optional.ofNullable(properties(table).get("owner"));
  }

  @Override
  public void setOwner(SeedTableName table, String principal) {
    setProperty(table, "owner", principal);
  }

  @Override
  public Map<String, String> properties(SeedTableName table) {
    return load(table).properties();
  }

  @Override
  protected void setProperty(SeedTableName table, String key, String value) {
    load(table).updateProperties().set(key, value).commit();
  }

  @Override
  protected void removeProperty(SeedTableName table, String key) {
    load(table).updateProperties().remove(key).commit();
  }

  @Override
  public void create(SeedObject object) {
    throw new UnsupportedOperationException("Iceberg has no " + object.kind());
  }

  @Override
  public void dropVolume(SeedTableName volume) {
    throw new UnsupportedOperationException("Iceberg has no volume");
  }

  @Override
  public State state(SeedObject object) {
    Map<String, String> properties = CLIENT.loadNamespaceMetadata(namespaceOf(object));
    return new State(
        properties.getOrDefault("comment", ""),
        properties.getOrDefault("owner", ""),
        under("kiri.tag.", properties));
  }

  @Override
  public void setComment(SeedObject object, String comment) {
    setForeignTag(object, "comment", comment);
  }

  @Override
  public void setForeignTag(
      SeedObject object,
      String key,
      String value) { // The client asks the map whether it holds null, which Map.of refuses to say.
    CLIENT.setProperties(namespaceOf(object), new HashMap<>(Map.of(key, value)));
  }

  @Override
  public Optional<String> foreignTag(SeedObject object, String key) {
    return Optional.ofNullable(CLIENT.loadNamespaceMetadata(namespaceOf(object)).get(key));
  }

  @Override
  public Map<String, String> fieldComments(SeedTableName table) {
    Schema schema = load(table).schema();
    return TypeUtil.indexById(schema.asStruct()).values().stream()
        .filter(field -> field.doc() != null && !schema.columns().contains(field))
        .collect(Collectors.toMap(Types.NestedField::name, Types.NestedField::doc));
  }

  private static Namespace namespaceOf(SeedObject schema) {
    return Namespace.of(schema.name().substring(schema.name().indexOf('.') + 1).split("\\."));
  }

  @Override
  protected ResponseDefinition refusal() {
    return CatalogProxy.json(400, error(400, "BadRequestException", "Not now."));
  }

  private static Types.NestedField fieldOf(
      SeedColumn column, int id, String doc, AtomicInteger ids) {
    return field(id, column.name(), column.nullable(), typeOf(column.deltaType(), ids), doc);
  }

  private static Types.NestedField field(
      int id, String name, boolean nullable, Type type, String doc) {
    return nullable
        ? Types.NestedField.optional(id, name, type, doc)
        : Types.NestedField.required(id, name, type, doc);
  }

  private static Type typeOf(JsonNode delta, AtomicInteger ids) {
    return switch (delta.path("type").asText()) {
      case "array" ->
        Types.ListType.ofOptional(ids.incrementAndGet(), typeOf(delta.path("elementType"), ids));
      case "map" ->
        Types.MapType.ofOptional(
            ids.incrementAndGet(),
            ids.incrementAndGet(),
            typeOf(delta.path("keyType"), ids),
            typeOf(delta.path("valueType"), ids));
      case "struct" ->
        Types.StructType.of(delta
            .path("fields")
            .valueStream()
            .map(field -> field(
                ids.incrementAndGet(),
                field.path("name").asText(),
                field.path("nullable").asBoolean(),
                typeOf(field.path("type"), ids),
                field.at("/metadata/comment").textValue()))
            .toList());
      default ->
        Types.fromPrimitiveString(
            Map.of("integer", "int", "short", "int", "timestamp", "timestamptz")
                .getOrDefault(delta.asText(), delta.asText()));
    };
  }
}
