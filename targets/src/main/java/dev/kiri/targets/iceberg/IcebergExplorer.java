package dev.kiri.targets.iceberg;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.pull.Explorer;
import dev.kiri.executor.pull.PullContext;
import dev.kiri.planner.observed.ObservationId;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;
import dev.kiri.planner.observed.Redaction;
import dev.kiri.targets.http.ApiResponse;
import dev.kiri.targets.http.Bodies;
import dev.kiri.targets.http.HttpSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Pulls metadata from an Iceberg REST catalog. No data or manifest file is opened. */
public final class IcebergExplorer implements Explorer {
  private final IcebergRest rest;

  public IcebergExplorer(TargetConfig config, HttpSettings settings) {
    this.rest = new IcebergRest(config, settings);
  }

  @Override
  public String host() {
    return rest.api().host();
  }

  @Override
  public String metastoreId() {
    return "";
  }

  @Override
  public Lacking lacks() {
    return new Lacking(
        Set.of(
            ObservationKind.MODELS,
            ObservationKind.MODEL_TAGS,
            ObservationKind.TAG_POLICIES,
            ObservationKind.LINEAGE,
            ObservationKind.USAGE),
        "an Iceberg catalog does not keep them");
  }

  @Override
  public List<Observed.Container> catalogs() {
    return List.of(container(ObjectId.ofCatalog(rest.catalog()), MissingNode.getInstance()));
  }

  @Override
  public List<Observed.Container> schemas(String catalog) {
    List<Observed.Container> schemas = new ArrayList<>();
    for (String namespace : rest.namespaces(catalog)) {
      // One that may not be described can still hold tables that may be read.
      ApiResponse answer = rest.api().get(rest.routes().namespace(namespace));
      (answer.status() == 403 ? Optional.of(answer.body()) : answer.ifPresent())
          .ifPresent(json -> schemas.add(
              container(ObjectId.ofSchema(catalog, namespace), json.path("properties"))));
    }
    return schemas;
  }

  @Override
  public void readShared(PullContext harvest) {}

  @Override
  public void readCatalog(ObjectId catalog, PullContext harvest) {}

  /** A table that vanishes between the listing and its own read is simply not found. */
  @Override
  public void readSchema(ObjectId schema, PullContext harvest) {
    List<ObservationKind> sources =
        List.of(ObservationKind.TABLES, ObservationKind.KEYS, ObservationKind.TAGS);
    harvest.read(
        schema,
        sources,
        () -> rest.forEachTable(
            schema.schema(),
            name -> harvest.read(
                name,
                sources,
                () -> rest.table(name, IcebergRest.Snapshots.ALL).ifPresent(table -> {
                  harvest.found(
                      new IcebergTable(table, rest.routes().table(name), Claim.NOBODYS).sighting());
                  List<String> key = table.structure().primaryKey();
                  if (!key.isEmpty()) {
                    harvest.found(new Observed.Keys(name, key, List.of()));
                  }
                }))));
  }

  @Override
  public boolean exists(ObservationId object) {
    ObjectId place = object.place();
    if (!place.catalog().equals(rest.catalog()) || place.schema().isEmpty()) {
      return place.catalog().equals(rest.catalog());
    }
    return place.object().isEmpty()
        ? rest.api().get(rest.routes().namespace(place.schema())).ifPresent().isPresent()
        : rest.table(place, IcebergRest.Snapshots.REFS).isPresent();
  }

  @Override
  public void close() {
    rest.close();
  }

  private static Observed.Container container(ObjectId place, JsonNode json) {
    Map<String, String> properties = Bodies.texts(json);
    String owner = requireNonNullElse(properties.remove(IcebergTable.OWNER), "");
    String comment = requireNonNullElse(properties.remove(IcebergTable.COMMENT), "");
    return new Observed.Container(
        place, owner, Redaction.text(comment), Redaction.properties(properties));
  }
}
