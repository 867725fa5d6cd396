package dev.kiri.sandbox.databricks;

import com.databricks.sdk.WorkspaceClient;
import com.databricks.sdk.core.DatabricksConfig;
import dev.kiri.sandbox.SeedColumn;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.LiveSecurables;
import dev.kiri.sandbox.fixture.SeedObject;
import dev.kiri.sandbox.fixture.Spot;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;

/**
 * A catalog in a fresh stand-in workspace, where kiri has the privileges it needs and is no admin.
 */
public final class StandInCatalog extends SdkCatalog implements LiveSecurables {
  static final String NAME = "acme";
  /** The application id of the service principal that kiri runs as. */
  static final String KIRI = "0a1b2c3d-0000-4000-8000-000000000001";

  static final String KIRIS_GROUP = "governance";

  private static final StandIn SERVER = new StandIn();

  public final StandInWorkspace workspace;
  final StoredSecurable grants;
  private final boolean withWarehouse;

  public StandInCatalog(boolean withWarehouse) {
    this(SERVER.newWorkspace(), withWarehouse);
  }

  private StandInCatalog(StandInWorkspace workspace, boolean withWarehouse) {
    super(clientFor(workspace, Metastore.ADMIN));
    this.workspace = workspace;
    this.withWarehouse = withWarehouse;
    workspace.metastore().addPrincipal(KIRI, KIRIS_GROUP);
    workspace.metastore().grant(KIRI, Privilege.CREATE_EXTERNAL_METADATA);
    grants = workspace.metastore().createCatalog(NAME);
    grants.grant(
        KIRI,
        Privilege.USE_CATALOG,
        Privilege.USE_SCHEMA,
        Privilege.SELECT,
        Privilege.READ_VOLUME,
        Privilege.EXECUTE,
        Privilege.MODIFY,
        Privilege.APPLY_TAG,
        Privilege.MANAGE);
  }

  static WorkspaceClient clientFor(StandInWorkspace workspace, String principal) {
    return new WorkspaceClient(new DatabricksConfig()
        .setHost(workspace.host().toString())
        .setAuthType("pat")
        .setToken(workspace.signIn().personalToken(principal)));
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String targetKeys() {
    return "type: databricks\n"
        + (withWarehouse ? "warehouse_id: " + StandInWarehouse.ID + "\n" : "");
  }

  @Override
  public Map<String, String> environment() {
    return Map.of(
        "DATABRICKS_HOST",
        workspace.host().toString(),
        "DATABRICKS_TOKEN",
        workspace.signIn().personalToken(KIRI));
  }

  @Override
  public boolean takesComments() {
    return withWarehouse;
  }

  @Override
  public int writeCount() {
    return workspace.writeCount();
  }

  /** Seeds the tag, so that it counts as no write. */
  @Override
  public void setTag(Spot spot, String key, String value) {
    workspace.tagging().seed(table(spot.table()), spot.column(), Map.of(key, value));
  }

  @Override
  public void createTable(SeedTableName table, List<SeedColumn> columns) {
    createTable(table, TableKind.MANAGED, columns);
  }

  /** Only its owner may comment on a view, so a view belongs to kiri's group. */
  Table createTable(SeedTableName name, TableKind kind, List<SeedColumn> columns) {
    Table table = workspace.metastore().createTable(name, kind, columns);
    if (kind == TableKind.VIEW || kind == TableKind.METRIC_VIEW) {
      table.setOwner(KIRIS_GROUP);
    }
    return table;
  }

  @Override
  public void dropTable(SeedTableName table) {
    workspace.metastore().dropTable(table);
  }

  @Override
  public void reshape(SeedTableName table, List<SeedColumn> columns) {
    table(table).reshape(columns);
  }

  @Override
  public void forbid(SeedTableName table) {
    table(table).setVisibility(Table.Visibility.FORBIDDEN);
  }

  @Override
  public void refuseWrites(BooleanSupplier refuses) {
    workspace.intercept(call -> call.isWrite() && refuses.getAsBoolean()
        ? Optional.of(Reply.error(400, "BAD_REQUEST", "Not now."))
        : Optional.empty());
  }

  @Override
  public void setComment(Spot spot, String comment) {
    table(spot.table()).setComment(spot.column(), comment);
  }

  @Override
  public String createPrincipal(String role) {
    workspace.metastore().addPrincipal(role + "@example.com");
    return role + "@example.com";
  }

  Table table(SeedTableName name) {
    return workspace.metastore().table(name);
  }

  @Override
  public void create(SeedObject object) {
    if (object.kind().equals("volume")) {
      workspace.metastore().createVolume(object.inSchema());
    } else {
      workspace.metastore().createModel(object.inSchema());
    }
  }

  @Override
  public void dropVolume(SeedTableName volume) {
    workspace.metastore().dropVolume(volume);
  }

  @Override
  public State state(SeedObject object) {
    Map<String, String> tags = new TreeMap<>();
    if (!object.kind().equals("model")) {
      sdk.entityTagAssignments()
          .list(object.kind() + "s", object.name())
          .forEach(tag -> tags.put(tag.getTagKey(), tag.getTagValue()));
    }
    tags.remove("kiri_managed");
    return new State(securable(object).comment, securable(object).owner, tags);
  }

  @Override
  public void setComment(SeedObject object, String comment) {
    securable(object).comment = comment;
  }

  @Override
  public void setForeignTag(SeedObject object, String key, String value) {
    workspace.tagging().seed(securable(object), Map.of(key, value));
  }

  @Override
  public Optional<String> foreignTag(SeedObject object, String key) {
    return Optional.ofNullable(state(object).tags().get(key));
  }

  @Override
  public Map<String, String> fieldComments(SeedTableName table) {
    return LiveSecurables.fieldCommentsIn(sdk.tables().get(table.toString()).getColumns().stream()
        .map(column -> column.getTypeJson()));
  }

  StoredSecurable securable(SeedObject object) {
    return workspace.metastore().securable(object.kind(), object.name());
  }
}
