package dev.kiri.contracts.naming;

import dev.kiri.contracts.LineageRef;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.Problem;
import dev.kiri.contracts.Suggestions;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/** Turns lineage as written into edges between assets. */
public final class LineageResolver {
  private final AssetIndex index;
  private final LongFunction<LineageLinks> links;
  private final Consumer<Problem> problems;

  public LineageResolver(
      AssetIndex index, LongFunction<LineageLinks> links, Consumer<Problem> problems) {
    this.index = index;
    this.links = links;
    this.problems = problems;
  }

  /** The edges into an asset. An edge between columns implies one between their assets. */
  public List<Edge> resolve(NamedAsset asset, List<LineageRef> lineage) {
    Map<Edge, Edge> edges = new LinkedHashMap<>();
    // A lone column name is looked for in the upstream assets, so those come first.
    for (LineageRef written : lineage.stream()
        .sorted(Comparator.comparing(LineageResolver::isLoneColumn))
        .toList()) {
      Location at = asset.header().at().atLine(written.line());
      Reference reference = referenceIn(written);
      List<NamedAsset> found = isLoneColumn(written)
          ? upstreamWithColumn(edges.values(), written.text())
          : index.find(reference);
      // A schema or volume may share its name with a table, and lineage then means the table.
      boolean namesATable =
          found.stream().anyMatch(other -> !other.header().kind().isColumnless());
      List<NamedAsset> others = found.stream()
          .filter(other ->
              other.id() != asset.id() && !(namesATable && other.header().kind().isColumnless()))
          .toList();
      if (found.isEmpty() && UndescribedTables.tableNamedBy(reference).isPresent()) {
        if (written.namesColumn() && reference.column() == null) {
          problems.accept(namesNoColumn(at, written, reference.name()));
        }
      } else if (found.isEmpty()) {
        problems.accept(
            Problem.warning(
                at,
                "lineage names '%s', which no contract describes; no edge is added"
                    .formatted(written.text()),
                "correct the name, write a real table as <catalog>.<schema>.<table>, or describe it in a contract (kiri.layer: source suits one outside the catalog)"));
      } else if (others.size() > 1) {
        problems.accept(Problem.error(
            at,
            "lineage names '%s', which is ambiguous".formatted(written.text()),
            "use one of: " + AssetIndex.urnsOf(others)));
      } else if (others.size() == 1) {
        NamedAsset upstream = others.get(0);
        add(edges, new Edge(upstream, null, null, written.line()));
        String typed = isLoneColumn(written) ? written.text() : reference.column();
        if (written.column() != null && typed != null) {
          columnOf(upstream, typed, at)
              .ifPresent(column ->
                  add(edges, new Edge(upstream, column, written.column(), written.line())));
        } else if (written.namesColumn()) {
          problems.accept(namesNoColumn(at, written, upstream.urn()));
        }
      }
    }
    return List.copyOf(edges.values());
  }

  /** Empty for a lone column name, which names no asset. */
  public static Optional<Reference> assetNamedBy(LineageRef written) {
    return isLoneColumn(written) ? Optional.empty() : Optional.of(referenceIn(written));
  }

  private static Problem namesNoColumn(Location at, LineageRef written, String upstream) {
    return Problem.warning(
        at,
        "'%s' names no column".formatted(written.text()),
        "write it as " + upstream + "#<column>");
  }

  private static void add(Map<Edge, Edge> edges, Edge edge) {
    edges.putIfAbsent(new Edge(edge.upstream(), edge.upstreamColumn(), edge.column(), 0), edge);
  }

  private static boolean isLoneColumn(LineageRef written) {
    return written.namesColumn()
        && written.text().chars().noneMatch(character -> ".#:".indexOf(character) >= 0);
  }

  private static Reference referenceIn(LineageRef written) {
    Reference reference = Reference.parse(written.text());
    int dot = reference.name().lastIndexOf('.');
    if (written.namesColumn()
        && reference.column() == null
        && reference.type() == null
        && dot > 0) {
      return new Reference(
          reference.text(),
          null,
          reference.name().substring(0, dot),
          reference.name().substring(dot + 1));
    }
    return reference;
  }

  private List<NamedAsset> upstreamWithColumn(Collection<Edge> edges, String column) {
    return edges.stream()
        .map(Edge::upstream)
        .distinct()
        .filter(upstream -> links.apply(upstream.id()).column(column).isPresent())
        .toList();
  }

  private Optional<String> columnOf(NamedAsset upstream, String typed, Location at) {
    LineageLinks known = links.apply(upstream.id());
    Optional<String> column = known.columns().isEmpty() ? Optional.of(typed) : known.column(typed);
    if (column.isEmpty()) {
      problems.accept(Problem.warning(
          at,
          "%s has no column '%s'; the column edge is left out".formatted(upstream.urn(), typed),
          Suggestions.closest(typed, known.columns())
              .map("did you mean '%s'?"::formatted)
              .orElse("correct the name, or add the column to that contract")));
    }
    return column;
  }
}
