package dev.kiri.graph.kuzu;

import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.text.Printable;
import dev.kiri.graph.model.PropertyGraph;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One target's graph, open for read-only Cypher. For one thread at a time. */
public final class CypherGraph implements AutoCloseable {
  private static final int MOST_HOPS = 1000;

  private final Kuzu kuzu;

  private CypherGraph(Kuzu kuzu) {
    this.kuzu = kuzu;
    kuzu.execute("CALL var_length_extend_max_depth=" + MOST_HOPS);
    // With more, the sorted parts of an ORDER BY are now and then merged wrongly.
    kuzu.execute("CALL threads=1");
    // With zone maps, a.reads > 1.5 skips every row.
    kuzu.execute("CALL enable_zone_map=false");
  }

  /**
   * Opens the target's file under the folder, building it first if it is stale.
   *
   * @param fingerprint changes whenever the graph would
   * @param graph asked only for a rebuild
   */
  public static CypherGraph open(
      Path folder, String target, String fingerprint, Supplier<PropertyGraph> graph) {
    return new CypherGraph(
        GraphCache.open(GraphCache.folderOf(folder, target), fingerprint, graph, kuzu -> {}));
  }

  /** The graph together with copied rows, in a file of its own beside them. */
  public static CypherGraph open(
      CopiedNodes copies, String fingerprint, Supplier<PropertyGraph> graph) {
    return new CypherGraph(GraphCache.open(
        copies.cache(), fingerprint + copies.fingerprint(), graph, copies::loadInto));
  }

  /**
   * Runs a query, whoever wrote it. Close the rows before the graph.
   *
   * @param limit zero for none
   * @throws UsageException if the query is wrong, does more than read, or runs out of time
   */
  public Rows query(String cypher, Duration limit) {
    Cypher query = Cypher.screen(cypher);
    try {
      kuzu.checkSyntax(query.text());
      query.openPaths().forEach(path -> requireAnEnd(path, limit));
      List<Token> tokens = Token.of(query);
      MatchRewriter.undirectedTypes(tokens).forEach(types -> requireNoLoop(types, limit));
      kuzu.compile(QueryRewriter.typeCheck(tokens), "");
      return kuzu.query(QueryRewriter.rewrite(tokens), limit);
    } catch (KuzuException failure) {
      throw new UsageException(QueryErrors.explain(query, failure, limit));
    }
  }

  @Override
  public void close() {
    kuzu.close();
  }

  private void requireNoLoop(String relationships, Duration limit) {
    try (Rows loops = kuzu.query(
        "MATCH (a)-[%s]->(b) WHERE id(a) = id(b) RETURN a.id LIMIT 1".formatted(relationships),
        limit)) {
      if (loops.hasNext()) {
        throw new UsageException(
            ("-[%1$s]- has no direction, and Kuzu would count the edge from %2$s to"
                    + " itself twice; write -[%1$s]-> or <-[%1$s]-, or a UNION of both")
                .formatted(
                    relationships, Printable.cut(String.valueOf(loops.next().get(0)), 80)));
      }
    }
  }

  /** Kuzu cuts an open path at its depth limit without a word, so it must be seen to end sooner. */
  private void requireAnEnd(Cypher.OpenPath path, Duration limit) {
    if (!path.directed() || !chainsEnd(path.relationships(), limit)) {
      String why = path.directed()
          ? "these edges form a cycle or a chain of over " + MOST_HOPS + " hops"
          : "no direction";
      throw new UsageException(
          "[%1$s*] has no upper bound and %2$s, so its answer could be cut short; give one, as in [%1$s* SHORTEST 1..100]"
              .formatted(path.relationships(), why));
    }
  }

  private boolean chainsEnd(String relationships, Duration limit) {
    List<List<@Nullable Object>> edges = new ArrayList<>();
    try (Rows rows =
        kuzu.query("MATCH (a)-[%s]->(b) RETURN id(a), id(b)".formatted(relationships), limit)) {
      rows.forEachRemaining(edges::add);
    }
    // Each round drops the first edge of every chain. A cycle has none.
    for (int hops = 0; hops < MOST_HOPS && !edges.isEmpty(); hops++) {
      Set<@Nullable Object> reached = new HashSet<>();
      edges.forEach(edge -> reached.add(edge.get(1)));
      if (!edges.removeIf(edge -> !reached.contains(edge.get(0)))) {
        break;
      }
    }
    return edges.isEmpty();
  }
}
