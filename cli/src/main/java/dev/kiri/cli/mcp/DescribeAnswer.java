package dev.kiri.cli.mcp;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.naming.Reference;
import dev.kiri.graph.Attribute;
import dev.kiri.graph.Dataset;
import dev.kiri.graph.Flow;
import dev.kiri.graph.RegisteredModel;
import dev.kiri.graph.lineage.AssetFinder;
import dev.kiri.graph.lineage.Lineage;
import dev.kiri.planner.observed.Observed;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everything known of one table, column or model. */
final class DescribeAnswer {
  private static final int LATEST_SNAPSHOTS = 10;

  private record OfTable(
      String id,
      @Nullable String urn,
      String description,
      @Nullable String layer,
      @Nullable String domain,
      @Nullable String classification,
      boolean isPii,
      @Nullable Location contract,
      boolean seenInCatalog,
      @Nullable Boolean drifts,
      String verified,
      List<String> owners,
      Map<String, String> tags,
      List<String> primaryKey,
      List<Structure.ForeignKey> foreignKeys,
      @JsonInclude(NON_NULL) @JsonIgnoreProperties("place") Observed.@Nullable Usage usage,
      @JsonUnwrapped @Nullable Storage storage,
      int columnCount,
      Stream<OfColumn> columns) {}

  private record Storage(
      String kind,
      String format,
      String location,
      Stream<Observed.Partition> partitions,
      Stream<Observed.Snapshot> latestSnapshots) {}

  /** It names its table only where it stands alone. */
  private record OfColumn(
      String name,
      String type,
      String description,
      @Nullable String classification,
      boolean isPii,
      Map<String, String> tags,
      @JsonInclude(NON_NULL) @Nullable String table) {}

  private record OfModel(
      String id,
      String kind,
      String description,
      String owner,
      @JsonUnwrapped @JsonIgnoreProperties("place") Observed.@Nullable ModelTags tags,
      List<Observed.Version> versions) {}

  private DescribeAnswer() {}

  static Record of(Lineage lineage, Reference reference) {

    RegisteredModel registered =
        new AssetFinder(lineage.estate()).model(reference).orElse(null);
    if (registered != null) {
      Observed.Model model = registered.model();
      return new OfModel(
          model.id(),
          "MODEL",
          model.comment(),
          model.owner(),
          registered.modelTags(),
          model.versions());
    }
    Flow.End end = lineage.find(reference);
    Attribute column = lineage.attributeOf(end).orElse(null);
    return column == null ? table(lineage.datasetOf(end)) : column(column, end.dataset());
  }

  private static OfTable table(Dataset dataset) {
    return new OfTable(
        dataset.id(),
        dataset.urn(),
        dataset.description(),
        dataset.layer(),
        dataset.domain(),
        dataset.classification(),
        dataset.pii(),
        dataset.source(),
        dataset.live() != null,
        dataset.drift().drifts(null),
        dataset.drift().coverage(null),
        dataset.owners(),
        dataset.tags(),
        dataset.primaryKey(),
        dataset.foreignKeys(),
        dataset.usage(),
        dataset.live() == null ? null : storage(dataset.live()),
        dataset.attributes().size(),
        dataset.attributes().stream().map(column -> column(column, null)));
  }

  private static Storage storage(Observed.Table live) {
    return new Storage(
        live.kind(),
        live.format(),
        live.location(),
        live.partitions().stream().filter(Observed.Partition::current),
        live.snapshots().stream().skip(Math.max(0, live.snapshots().size() - LATEST_SNAPSHOTS)));
  }

  private static OfColumn column(Attribute column, @Nullable String table) {
    return new OfColumn(
        column.name(),
        column.type(),
        column.description(),
        column.classification(),
        column.pii(),
        column.tags(),
        table);
  }
}
