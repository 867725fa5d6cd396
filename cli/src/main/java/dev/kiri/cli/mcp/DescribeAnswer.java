package dev.kiri.cli.mcp;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.contracts.naming.Reference;
import dev.kiri.graph.Attribute;
import dev.kiri.graph.Dataset;
import dev.kiri.graph.Flow;
import dev.kiri.graph.lineage.Lineage;
import dev.kiri.planner.observed.Observed;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everything known of one column or object. */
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

  /** A catalog, schema, volume or model. Its owner is the live one. */
  private record OfObject(
      String id,
      String kind,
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
      @Nullable String owner,
      List<String> owners,
      @JsonInclude(NON_NULL) @Nullable Map<String, String> tags,
      @JsonInclude(NON_NULL) @Nullable String location,
      @JsonInclude(NON_NULL) @Nullable Map<String, Long> aliases,
      @JsonInclude(NON_NULL) @Nullable List<Observed.Version> versions) {}

  private DescribeAnswer() {}

  static Record of(Lineage lineage, Reference reference) {

    Flow.End end = lineage.find(reference);
    Attribute column = lineage.attributeOf(end).orElse(null);
    if (column != null) {
      return column(column, end.dataset());
    }
    Dataset dataset = lineage.datasetOf(end);
    return dataset.kind() == ObjectKind.TABLE
        ? table(dataset)
        : object(dataset, lineage.estate().modelTagsOf(dataset));
  }

  private static OfObject object(Dataset dataset, Observed.@Nullable ModelTags modelTags) {
    Observed.Owned live = dataset.observed();
    boolean tagsUnread = dataset.kind() == ObjectKind.MODEL
        && modelTags == null
        && dataset.tags().isEmpty();
    return new OfObject(
        Objects.toString(dataset.place(), dataset.id()),
        dataset.kind().name(),
        dataset.urn(),
        dataset.description(),
        dataset.layer(),
        dataset.domain(),
        dataset.classification(),
        dataset.pii(),
        dataset.source(),
        live != null,
        dataset.drift().drifts(null),
        dataset.drift().coverage(null),
        live == null ? null : live.owner(),
        dataset.owners(),
        tagsUnread ? null : dataset.tags(),
        live instanceof Observed.Volume volume ? volume.location() : null,
        modelTags == null ? null : modelTags.aliases(),
        live instanceof Observed.Model model ? model.versions() : null);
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
