package dev.kiri.sandbox.databricks;

import static java.util.Objects.requireNonNull;

import dev.kiri.sandbox.SeedColumn;
import dev.kiri.sandbox.SeedTableName;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** The catalogs and principals. Its public methods seed it, past every privilege. */
public final class Metastore extends StoredSecurable {
  /** The user who passes every check, and owns whatever is seeded. */
  public static final String ADMIN = "admin@example.com";

  final Children<Catalog> catalogs = new Children<>("Catalog");
  final Children<StoredExternalObject> externalObjects = new Children<>("External Metadata");
  final Set<String> externalGroups = ConcurrentHashMap.newKeySet();
  private final Map<String, Principal> principals = new ConcurrentSkipListMap<>();
  private final AtomicLong tableIds = new AtomicLong();

  Metastore() {
    super("Metastore", "11111111-2222-3333-4444-555555555555", null, ADMIN);
    principals.put(ADMIN, new Principal(ADMIN, Set.of(), true));
    addPrincipal(Principal.EVERYONE);
  }

  /**
   * Adds a user (an address), a service principal (a UUID) or a group (any other name), or changes
   * the groups that one is directly in.
   */
  public void addPrincipal(String principal, String... groups) {
    principals.put(principal, new Principal(principal, Set.of(groups), false));
    Stream.of(groups).filter(group -> !principals.containsKey(group)).forEach(this::addPrincipal);
  }

  /** Makes it a group that an identity provider manages, whose members are not listed. */
  public void hideMembersOf(String group) {
    externalGroups.add(group);
  }

  public StoredSecurable createCatalog(String catalog) {
    return catalogs.add(new Catalog(catalog));
  }

  /** Creates the table, and its schema if need be. */
  public Table createTable(SeedTableName table, TableKind kind, List<SeedColumn> columns) {
    Schema schema = schemaFor(table);
    return schema.tables.add(
        new Table(schema, table.table(), kind, columns, tableIds.incrementAndGet()));
  }

  /** Creates the model, and its schema if need be. */
  public Model createModel(SeedTableName model) {
    Schema schema = schemaFor(model);
    return schema.models.add(new Model(schema, model.table()));
  }

  /** Creates the volume, and its schema if need be. */
  public StoredSecurable createVolume(SeedTableName volume) {
    Schema schema = schemaFor(volume);
    return schema.volumes.add(new Volume(schema, volume.table()));
  }

  public void dropVolume(SeedTableName name) {
    Children<Volume> volumes = schemaFor(name).volumes;
    volumes.remove(volumes.get(name.table()));
  }

  public void dropModel(SeedTableName name) {
    Model model = model(name.toString());
    model.schema.models.remove(model);
  }

  /** With all that it holds. */
  public void dropSchema(String catalog, String schema) {
    Children<Schema> schemas = catalogs.get(catalog).schemas;
    schemas.remove(schemas.get(schema));
  }

  /** With all that it holds. */
  public void dropCatalog(String catalog) {
    catalogs.remove(catalogs.get(catalog));
  }

  public void dropTable(SeedTableName name) {
    Table table = table(name);
    table.schema.tables.remove(table);
  }

  public Table table(SeedTableName table) {
    return catalogs.get(table.catalog()).schemas.get(table.schema()).tables.get(table.table());
  }

  /** A catalog, schema or table, by the number of parts in the name. */
  public StoredSecurable securable(String fullName) {
    String[] parts = fullName.split("\\.", -1);
    return switch (parts.length) {
      case 1 -> catalogs.get(parts[0]);
      case 2 -> catalogs.get(parts[0]).schemas.get(parts[1]);
      case 3 -> table(new SeedTableName(parts[0], parts[1], parts[2]));
      default -> throw ApiError.invalid("Invalid name: " + fullName);
    };
  }

  public StoredSecurable externalMetadata(String object) {
    return externalObjects.get(object);
  }

  /** Permissions call a model a function. */
  public StoredSecurable securable(String expectedType, String fullName) {
    if (expectedType.matches("(?i)model|function")) {
      return model(fullName);
    }
    if (expectedType.equalsIgnoreCase("volume")) {
      int dot = fullName.lastIndexOf('.');
      return ((Schema) securable("schema", fullName.substring(0, Math.max(dot, 0))))
          .volumes.get(fullName.substring(dot + 1));
    }
    StoredSecurable found = securable(fullName);
    if (!found.type.equalsIgnoreCase(expectedType)) {
      throw ApiError.invalid("Invalid " + expectedType + " name: " + fullName);
    }
    return found;
  }

  Table tableNamed(String fullName) {
    return (Table) securable("table", fullName);
  }

  Model model(String fullName) {
    String[] parts = fullName.split("\\.", -1);
    if (parts.length != 3) {
      throw ApiError.invalid("Invalid model name: " + fullName);
    }
    return catalogs.get(parts[0]).schemas.get(parts[1]).models.get(parts[2]);
  }

  private Schema schemaFor(SeedTableName object) {
    Catalog catalog = catalogs.get(object.catalog());
    return catalog
        .schemas
        .find(object.schema())
        .orElseGet(() -> catalog.schemas.add(new Schema(catalog, object.schema())));
  }

  boolean holds(Table table) {
    return table.schema.tables.find(table.name).filter(table::equals).isPresent();
  }

  Stream<String> principalNames() {
    return principals.keySet().stream();
  }

  Set<String> directGroupsOf(String principal) {
    return requireNonNull(principals.get(principal)).groups();
  }

  /** With the groups that it is in at any depth. */
  Principal principal(String principal) {
    // A name is found in any letter case, and stored as the account spells it.
    Principal found = principals.getOrDefault(principal, principals.get(fold(principal)));
    if (found == null) {
      throw new ApiError(
          404, "PRINCIPAL_DOES_NOT_EXIST", "Could not find principal with name " + principal + ".");
    }
    Set<String> groups = new HashSet<>();
    Deque<String> open = new ArrayDeque<>(found.groups());
    while (!open.isEmpty()) {
      String group = open.poll();
      if (groups.add(group)) {
        open.addAll(directGroupsOf(group));
      }
    }
    // Whoever owns the metastore is its admin.
    return new Principal(
        found.name(), groups, found.admin() || found.actsAs(owner) || groups.contains(owner));
  }

  void transfer(Principal caller, Table table, String newOwner) {
    table.require(caller, Privilege.MANAGE);
    if (table.kind.isFromPipeline()) {
      throw ApiError.invalid(
          "The owner of a pipeline's table is the user that the pipeline runs as.");
    }
    String known = principal(newOwner).name();
    if (table.kind.isView() && !caller.admin() && !caller.actsAs(known)) {
      throw ApiError.denied("A view can be transferred only to yourself or a group you belong to.");
    }
    table.owner = known;
  }
}
