package dev.kiri.cli.mcp;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.cli.report.Json;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.naming.Reference;
import dev.kiri.graph.Attribute;
import dev.kiri.graph.Dataset;
import dev.kiri.graph.Estate;
import dev.kiri.graph.Flow;
import dev.kiri.graph.RegisteredModel;
import dev.kiri.graph.lineage.AssetFinder;
import dev.kiri.graph.lineage.Lineage;
import dev.kiri.graph.lineage.LineageJson;
import dev.kiri.planner.observed.Observed;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What an agent can ask of one estate, answered in JSON. */
final class EstateJson {
  private static final int LATEST_SNAPSHOTS = 10;

  private final Estate estate;
  private final AssetFinder finder;
  private final Lineage lineage;

  EstateJson(Estate estate) {
    this.estate = estate;
    this.finder = new AssetFinder(estate);
    this.lineage = new Lineage(estate);
  }

  ObjectNode describe(Reference reference) {
    Optional<RegisteredModel> model = finder.model(reference);
    if (model.isPresent()) {
      return model(model.get());
    }
    Flow.End end = finder.find(reference);
    Dataset dataset = lineage.datasetOf(end);
    return lineage
        .attributeOf(end)
        .map(column -> column(column).put("table", dataset.id()))
        .orElseGet(() -> table(dataset));
  }

  /** The direction is upstream, downstream or both. */
  ObjectNode lineage(Reference reference, String direction, int depth) {
    Flow.End start = finder.find(reference);
    Predicate<Lineage.Direction> wanted =
        way -> direction.equals("both") || direction.equalsIgnoreCase(way.name());
    return new LineageJson(lineage).graph(start, lineage.walks(start, wanted, depth));
  }

  ObjectNode impact(Reference reference, int depth) {
    Flow.End start = finder.find(reference);
    return new LineageJson(lineage)
        .impact(start, lineage.walk(start, Lineage.Direction.DOWNSTREAM, depth));
  }

  /** Of one table or column or, given null, of all. */
  ObjectNode drift(@Nullable Reference reference) {
    if (!estate.isVerified()) {
      throw new UsageException(
          "drift is unknown, since no verify has been recorded; run 'kiri catalog verify'");
    }
    if (reference == null) {
      return DriftAnswer.ofAll(estate);
    }
    Flow.End only = finder.find(reference);
    Dataset dataset = lineage.datasetOf(only);
    return DriftAnswer.of(
        dataset, only.column() == null ? null : columnHolding(dataset, only.column()));
  }

  /** Verify compares columns, and so a nested field only as part of one. */
  private static String columnHolding(Dataset dataset, String name) {
    return dataset
        .attribute(name)
        .map(Attribute::parent)
        .map(parent -> columnHolding(dataset, parent))
        .orElse(name);
  }

  private ObjectNode table(Dataset dataset) {
    ObjectNode json = Json.object()
        .put("id", dataset.id())
        .put("urn", dataset.urn())
        .put("description", dataset.description())
        .put("layer", dataset.layer())
        .put("domain", dataset.domain())
        .put("classification", dataset.classification())
        .put("is_pii", dataset.pii())
        .put(
            "contract",
            dataset.contract() == null ? null : dataset.contract().header().at().toString())
        .put("seen_in_catalog", dataset.live() != null)
        .put("drifts", dataset.drift().drifts(null))
        .put("verified", dataset.drift().coverage(null));
    json.set("owners", Json.tree(dataset.owners()));
    json.set("tags", Json.tree(dataset.tags()));
    json.set("primary_key", Json.tree(dataset.primaryKey()));
    json.set("foreign_keys", Json.tree(dataset.foreignKeys()));
    Observed.Usage usage = dataset.usage();
    if (usage != null) {
      json.putObject("usage")
          .put("reads", usage.reads())
          .put("readers", usage.readers())
          .put("last_read", usage.lastRead());
    }
    Observed.Table live = dataset.live();
    if (live != null) {
      json.put("kind", live.kind()).put("format", live.format()).put("location", live.location());
      json.set(
          "partitions",
          Json.tree(
              live.partitions().stream().filter(Observed.Partition::current).toList()));
      json.set(
          "latest_snapshots",
          Json.tree(live.snapshots()
              .subList(
                  Math.max(0, live.snapshots().size() - LATEST_SNAPSHOTS),
                  live.snapshots().size())));
    }
    json.put("column_count", dataset.attributes().size());
    dataset.attributes().stream().map(EstateJson::column).forEach(json.putArray("columns")::add);
    return json;
  }

  private static ObjectNode column(Attribute column) {
    return Json.object()
        .put("name", column.name())
        .put("type", column.type())
        .put("description", column.description())
        .put("classification", column.classification())
        .put("is_pii", column.pii())
        .set("tags", Json.tree(column.tags()));
  }

  private static ObjectNode model(RegisteredModel registered) {
    Observed.Model model = registered.model();
    ObjectNode json = Json.object()
        .put("id", model.id())
        .put("kind", "MODEL")
        .put("description", model.comment())
        .put("owner", model.owner());
    if (registered.labels() != null) {
      json.set("aliases", Json.tree(registered.labels().aliases()));
      json.set("tags", Json.tree(registered.labels().tags()));
    }
    return json.set("versions", Json.tree(model.versions()));
  }
}
