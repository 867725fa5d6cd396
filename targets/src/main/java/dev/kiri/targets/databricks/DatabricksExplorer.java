package dev.kiri.targets.databricks;

import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.pull.Explorer;
import dev.kiri.executor.pull.PullContext;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.ReadOptions;
import dev.kiri.planner.observed.ObservationId;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;
import dev.kiri.planner.observed.Redaction;
import dev.kiri.planner.observed.Sighting;
import dev.kiri.targets.http.Api;
import dev.kiri.targets.http.HttpSettings;
import dev.kiri.targets.http.Pages;
import dev.kiri.targets.http.Urls;
import dev.kiri.targets.rest.Observations;
import dev.kiri.targets.rest.ReplyFields;
import dev.kiri.targets.rest.Structures;
import dev.kiri.targets.rest.TableInfo;
import dev.kiri.targets.rest.UnityRest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Pulls from a workspace. */
public final class DatabricksExplorer implements Explorer {
  private final Api api;
  private final UnityRest rest;
  private final WorkspaceClient workspace;
  private final TagReader tags;

  public DatabricksExplorer(
      TargetConfig config, Map<String, String> environment, HttpSettings settings) {
    this.workspace = WorkspaceClient.open(config, environment, settings);
    this.api = workspace.api();
    this.rest = new UnityRest(api);
    this.tags =
        new TagReader(workspace, null, true, false, settings.diagnostics().warn());
  }

  @Override
  public String host() {
    return api.host();
  }

  @Override
  public String metastoreId() {
    return Observations.metastoreId(api);
  }

  @Override
  public Lacking lacks() {
    return new Lacking(
        workspace.queries() == null
            ? Set.of(ObservationKind.LINEAGE, ObservationKind.USAGE)
            : Set.of(),
        "they are read through SQL; set 'warehouse_id' on the target");
  }

  @Override
  public List<Observed.Container> catalogs() {
    return rest.catalogs().stream()
        .filter(catalog -> !Set.of("SYSTEM_CATALOG", "INTERNAL_CATALOG").contains(catalog.type()))
        .map(Observations::catalog)
        .toList();
  }

  @Override
  public List<Observed.Container> schemas(String catalog) {
    return rest.schemas(catalog).stream()
        .map(schema -> Observations.schema(catalog, schema))
        .filter(schema -> !schema.place().schema().equals("information_schema"))
        .toList();
  }

  @Override
  public void readShared(PullContext harvest) {
    harvest.read(
        ObjectId.ROOT,
        List.of(ObservationKind.TAG_POLICIES),
        () -> TagPolicies.read(
                api,
                refusal -> harvest.notRead(ObservationKind.TAG_POLICIES, ObjectId.ROOT, refusal))
            .stream()
            .filter(policy -> !harvest.request().hiddenTags().cover(policy.key()))
            .forEach(harvest::found));
  }

  @Override
  public void readCatalog(ObjectId catalog, PullContext harvest) {
    readContainerTags("catalogs", catalog, harvest);
    if (workspace.queries() != null) {
      new AccessHistory(workspace.queries(), catalog, harvest).read();
    }
  }

  @Override
  public void readSchema(ObjectId schema, PullContext harvest) {
    readContainerTags("schemas", schema, harvest);
    harvest.read(
        schema,
        List.of(ObservationKind.TABLES, ObservationKind.KEYS, ObservationKind.TAGS),
        () -> rest.forEachTable(
            schema.catalog(), schema.schema(), table -> readTable(table, harvest)));
    Observations.readModels(
        rest,
        schema,
        harvest,
        model -> harvest.read(
            model, List.of(ObservationKind.MODEL_TAGS), () -> readLabels(model, harvest)));
  }

  private void readTable(TableInfo table, PullContext harvest) {
    if (Pipelines.isInternal(table.name().name())) {
      return;
    }
    ObjectId place = table.name();
    if (table.browseOnly()) {
      harvest.notRead(ObservationKind.TABLES, place, "BROWSE shows too little of it; grant SELECT");
      return;
    }
    if (table.lacking() != null) {
      harvest.notRead(ObservationKind.TABLES, place, table.lacking());
      return;
    }
    harvest.found(Observations.table(table));
    harvest.read(place, List.of(ObservationKind.TAGS), () -> {
      LiveTags live = tags.listed(table, ReadOptions.WHOLE);
      if (live.unread().isEmpty()) {
        harvest.found(Sighting.tagsAmong(place, live.values()));
      } else {
        harvest.notRead(
            ObservationKind.TAGS, place, "the tags API cannot name a column that holds a dot");
      }
    });
    // A listing leaves out keys.
    if (!table.type().equals("VIEW")) {
      harvest.read(
          place,
          List.of(ObservationKind.KEYS),
          () -> rest.table(table.name())
              .map(Structures::of)
              .filter(
                  shape -> !shape.primaryKey().isEmpty() || !shape.foreignKeys().isEmpty())
              .ifPresent(shape -> harvest.found(
                  new Observed.Keys(place, shape.primaryKey(), shape.foreignKeys()))));
    }
  }

  private void readContainerTags(String type, ObjectId place, PullContext harvest) {
    harvest.read(place, List.of(ObservationKind.TAGS), () -> {
      Map<Key, String> values = new HashMap<>();
      String path = "%s/%s/%s/tags".formatted(TagsApi.PATH, type, Urls.encode(place.toString()));
      Pages.follow(
          api,
          path,
          Observations.getIfServed(api, path),
          "tag_assignments",
          json -> TagsApi.Assignment.parse(json).addTo(values, null));
      harvest.found(Sighting.tagsAmong(place, values));
    });
  }

  /** Only MLflow's API gives a model's tags. */
  private void readLabels(ObjectId model, PullContext harvest) {
    Observations.getIfServed(
            api,
            Urls.withQuery(
                "/api/2.0/mlflow/unity-catalog/registered-models/get", "name", model.toString()))
        .ifPresent(answer -> {
          SortedMap<String, Long> aliases = new TreeMap<>();
          Map<String, String> labels = new HashMap<>();
          ReplyFields registered =
              new ReplyFields(model.toString(), answer).object("registered_model");
          registered
              .objects("aliases")
              .forEach(alias -> aliases.put(alias.text("alias"), alias.number("version")));
          registered
              .objects("tags")
              .forEach(tag -> labels.put(tag.text("key"), tag.textOrEmpty("value")));
          harvest.found(new Observed.ModelTags(model, aliases, Redaction.properties(labels)));
        });
  }

  @Override
  public boolean exists(ObservationId object) {
    // An earlier pull may have kept an internal table.
    boolean leftOut = object.source() == ObservationKind.TABLES
        && Pipelines.isInternal(object.place().object());
    return !leftOut
        && Observations.getIfServed(api, Observations.pathOf(object)).isPresent();
  }

  @Override
  public void close() {
    workspace.close();
  }
}
