package dev.kiri.targets.unity;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.pull.Explorer;
import dev.kiri.executor.pull.PullContext;
import dev.kiri.planner.observed.ObservationId;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;
import dev.kiri.targets.rest.Observations;
import dev.kiri.targets.rest.UnityRest;
import java.util.List;
import java.util.Set;

/** Pulls from the open-source server. */
public record UnityExplorer(UnityRest rest) implements Explorer {
  @Override
  public String host() {
    return rest.api().host();
  }

  @Override
  public String metastoreId() {
    return Observations.metastoreId(rest.api());
  }

  @Override
  public Lacking lacks() {
    return new Lacking(
        Set.of(
            ObservationKind.KEYS,
            ObservationKind.MODEL_TAGS,
            ObservationKind.TAG_POLICIES,
            ObservationKind.LINEAGE,
            ObservationKind.USAGE),
        "the open-source server does not keep them");
  }

  @Override
  public List<Observed.Container> catalogs() {
    return rest.catalogs().stream().map(Observations::catalog).toList();
  }

  @Override
  public List<Observed.Container> schemas(String catalog) {
    return rest.schemas(catalog).stream()
        .map(schema -> Observations.schema(catalog, schema))
        .toList();
  }

  @Override
  public void readShared(PullContext harvest) {}

  @Override
  public void readCatalog(ObjectId catalog, PullContext harvest) {}

  @Override
  public void readSchema(ObjectId schema, PullContext harvest) {
    harvest.read(
        schema,
        List.of(ObservationKind.TABLES, ObservationKind.TAGS),
        () -> rest.forEachTable(
            schema.catalog(),
            schema.schema(),
            info -> harvest.read(
                info.name(),
                List.of(ObservationKind.TABLES),
                () -> harvest.found(new UnityTable(info, null).sighting()))));
    Observations.readModels(rest, schema, harvest, model -> {});
  }

  @Override
  public boolean exists(ObservationId object) {
    return Observations.getIfServed(rest.api(), Observations.pathOf(object)).isPresent();
  }

  @Override
  public void close() {
    rest.api().close();
  }
}
