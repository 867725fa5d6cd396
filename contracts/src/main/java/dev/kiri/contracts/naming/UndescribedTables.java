package dev.kiri.contracts.naming;

import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.LineageRef;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.Placement;
import dev.kiri.contracts.config.Project;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lineage that starts at a real table which no contract of the project describes. Import stores
 * only the edges between assets, so these are worked out from the lineage as written.
 *
 * @param placers those of every target: a name that is a described table on one means it on all
 */
public record UndescribedTables(List<Placer> placers) {
  private static final String PART = "(`[^`{}]+`|(?:[\\p{L}\\p{N}_-]|\\{env})+)";
  private static final Pattern THREE_PARTS = Pattern.compile(String.join("\\.", PART, PART, PART));
  /** As {@code orders.csv.gz} and {@code orders.2024.csv} are. */
  private static final Pattern FILE_NAME =
      Pattern.compile("(?i).*\\.(gz|[\\d_-]+\\.(csv|tsv|jsonl?|ndjson|parquet|avro|orc|xml|txt))");

  /** The edge's upstream only stands in for the table, and has the table's name as its URN. */
  public record Inflow(ObjectId table, Edge edge) {
    private static Inflow from(
        ObjectId table, @Nullable String upstreamColumn, @Nullable String column, int line) {
      AssetHeader header = new AssetHeader(
          new Location("", 0),
          table.name(),
          table.name(),
          AssetHeader.Kind.TABLE,
          null,
          null,
          AssetHeader.Status.ACTIVE,
          Placement.UNSTATED);
      return new Inflow(
          table,
          new Edge(new NamedAsset(-1, table.toString(), header), upstreamColumn, column, line));
    }
  }

  public static UndescribedTables of(Project project) {
    return new UndescribedTables(Placer.forEachTarget(project));
  }

  /** The table that a three-part name spells, whether or not a contract describes it. */
  static Optional<ObjectId> tableNamedBy(Reference reference) {
    Matcher parts = THREE_PARTS.matcher(reference.name());
    IntFunction<String> part = index -> parts.group(index).replace("`", "");
    return reference.type() == null
            && parts.matches()
            && !FILE_NAME.matcher(reference.name()).matches()
        ? Optional.of(ObjectId.ofTable(part.apply(1), part.apply(2), part.apply(3)))
        : Optional.empty();
  }

  /** The edges into an asset besides the described ones. A column's edge implies its table's. */
  public List<Inflow> edgesInto(
      NamedAsset asset, List<LineageRef> lineage, List<Edge> described, String env) {
    AssetIndex index = new AssetIndex(
        Stream.concat(Stream.of(asset), described.stream().map(Edge::upstream))
            .collect(Collectors.toSet()),
        placers);
    Map<List<Object>, Inflow> edges = new LinkedHashMap<>();
    for (LineageRef written : lineage) {
      LineageResolver.assetNamedBy(written)
          .filter(reference -> index.find(reference).isEmpty())
          .ifPresent(reference -> tableNamedBy(reference.inEnv(env)).ifPresent(table -> {
            edges.putIfAbsent(
                List.of(table.lowerCase()), Inflow.from(table, null, null, written.line()));
            if (written.column() != null && reference.column() != null) {
              edges.putIfAbsent(
                  List.of(table.lowerCase(), Names.fold(reference.column()), written.column()),
                  Inflow.from(table, reference.column(), written.column(), written.line()));
            }
          }));
    }
    return List.copyOf(edges.values());
  }
}
