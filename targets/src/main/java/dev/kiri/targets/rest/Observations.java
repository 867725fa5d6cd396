package dev.kiri.targets.rest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.executor.live.TargetException;
import dev.kiri.executor.pull.PullContext;
import dev.kiri.planner.observed.ObservationId;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;
import dev.kiri.planner.observed.Redaction;
import dev.kiri.targets.http.Api;
import dev.kiri.targets.http.ApiResponse;
import dev.kiri.targets.http.Pages;
import dev.kiri.targets.http.Urls;
import dev.kiri.targets.properties.KiriProperties;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Unity Catalog's objects as a pull keeps them. */
public final class Observations {
  private Observations() {}

  public static Observed.Container catalog(ContainerInfo catalog) {
    return container(ObjectId.ofCatalog(catalog.name()), catalog);
  }

  public static Observed.Container schema(String catalog, ContainerInfo schema) {
    return container(ObjectId.ofSchema(catalog, schema.name()), schema);
  }

  /** Properties that hold kiri's annotations are left out, since they come as tags. */
  public static Observed.Table table(TableInfo table) {
    Structure structure = Structures.of(table);
    Map<String, String> properties = new HashMap<>(table.properties());
    properties.keySet().removeIf(KiriProperties::isKiris);
    return new Observed.Table(
        table.name(),
        table.type(),
        table.format(),
        table.owner(),
        Redaction.text(table.comment()),
        Redaction.text(table.storageLocation()),
        Redaction.properties(properties),
        Redaction.members(structure.columns()),
        structure.partitionColumns().stream()
            .map(column -> new Observed.Partition(column, "identity", null, 0, true))
            .toList(),
        List.of(),
        List.of());
  }

  /** Hands over each model of a schema, with its versions. */
  public static void readModels(
      UnityRest rest, ObjectId schema, PullContext harvest, Consumer<ObjectId> forEach) {
    String path = Urls.withQuery(
        Urls.withQuery(UnityRest.BASE + "/models", "catalog_name", schema.catalog()),
        "schema_name",
        schema.schema());
    harvest.read(
        schema,
        List.of(ObservationKind.MODELS, ObservationKind.MODEL_TAGS),
        () -> Pages.follow(
            rest.api(), path, getIfServed(rest.api(), path), "registered_models", json -> {
              ReplyFields model = new ReplyFields("a model", json);
              ObjectId place = schema.child(ObjectKind.MODEL, model.text("name"));
              harvest.read(
                  place, List.of(ObservationKind.MODELS, ObservationKind.MODEL_TAGS), () -> {
                    List<Observed.Version> versions = new ArrayList<>();
                    Pages.forEach(
                        rest.api(),
                        pathOf(ObservationId.at(ObservationKind.MODELS, place)) + "/versions",
                        "model_versions",
                        version -> versions.add(
                            version(new ReplyFields("a version of " + place, version))));
                    versions.sort(Comparator.comparingLong(Observed.Version::number));
                    harvest.found(new Observed.Model(
                        place, model.textOrEmpty("owner"), text(model, "comment"), versions));
                    forEach.accept(place);
                  });
            }));
  }

  /** The id that other tools know the metastore by; empty if it is not to be had. */
  public static String metastoreId(Api api) {
    JsonNode summary = api.get(UnityRest.BASE + "/metastore_summary").body();
    String id =
        summary.path("global_metastore_id").asText(summary.path("metastore_id").asText(""));
    return id.isEmpty()
        ? api.get(UnityRest.BASE + "/current-metastore-assignment")
            .body()
            .path("metastore_id")
            .asText("")
        : id;
  }

  /**
   * Empty if the object does not exist. An endpoint that the server lacks counts as forbidden, and
   * so as not read.
   */
  public static Optional<JsonNode> getIfServed(Api api, String path) {
    ApiResponse answer = api.get(path);
    if (Set.of("ENDPOINT_NOT_FOUND", "FEATURE_DISABLED").contains(answer.errorCode())
        || (answer.status() == 404 && !answer.saysAbsent())) {
      throw new TargetException(TargetException.Reason.FORBIDDEN, answer.description());
    }
    return answer.ifPresent();
  }

  public static String pathOf(ObservationId object) {
    return UnityRest.BASE + "/" + object.source().label() + "/" + Urls.encode(object.id());
  }

  private static Observed.Container container(ObjectId place, ContainerInfo container) {
    return new Observed.Container(
        place,
        container.owner(),
        Redaction.text(container.comment()),
        Redaction.properties(container.properties()));
  }

  private static Observed.Version version(ReplyFields version) {
    return new Observed.Version(
        version.number("version"),
        text(version, "status"),
        text(version, "run_id"),
        text(version, "source"),
        text(version, "comment"));
  }

  private static String text(ReplyFields object, String field) {
    return Redaction.text(object.textOrEmpty(field));
  }
}
