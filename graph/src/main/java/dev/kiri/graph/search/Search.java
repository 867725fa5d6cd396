package dev.kiri.graph.search;

import dev.kiri.catalog.SearchEntry;
import dev.kiri.catalog.SearchIndex;
import dev.kiri.catalog.SearchVectors;
import dev.kiri.graph.EstateSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Searches one target's estate, and first brings the index up to date if the estate has changed.
 */
public final class Search {
  /** How far down each ranking is read, at least. */
  private static final int DEPTH = 50;

  /** The usual constant of reciprocal rank fusion. */
  private static final double DAMPING = 60;

  /** Lowers a column for each better hit in its table, so that one table does not fill the page. */
  private static final double REPEAT = 0.9;

  private final EstateSource source;
  private final boolean byMeaning;
  private final SearchIndex index;
  private final SemanticRanking meaning;

  /** The consumer is told of progress, and why a search fell back on words alone. */
  public Search(EstateSource source, boolean byMeaning, Consumer<String> say) {
    this.source = source;
    this.byMeaning = byMeaning;
    this.index = new SearchIndex(source.database(), source.target());
    this.meaning = new SemanticRanking(new SearchVectors(source.database(), source.target()), say);
  }

  /** Best first. A text without a letter or digit finds nothing. */
  public List<Hit> find(Query query) {
    Optional<String> expression = Words.expression(query.text());
    if (expression.isEmpty()) {
      return List.of();
    }
    refresh();

    String nameKey = Words.key(query.text());
    int depth = Math.max(DEPTH, query.limit());
    List<List<SearchIndex.Found>> rankings = new ArrayList<>();
    rankings.add(index.matching(expression.get(), nameKey, query.filter(), depth));
    if (byMeaning) {
      meaning.nearest(query.text(), query.filter(), depth).ifPresent(rankings::add);
    }
    return fuse(rankings, nameKey).limit(query.limit()).toList();
  }

  /** Makes every vector that is lacking, however long that takes. */
  public void embedAll() {
    refresh();
    meaning.embedAll();
  }

  private void refresh() {
    String fingerprint = SearchEntries.FORMAT + " " + source.fingerprint();
    if (!index.isAt(fingerprint)) {
      index.replace(fingerprint, SearchEntries.of(source.load()));
    }
  }

  /**
   * Half of a score is for the places in the rankings, and half for bearing the very name that was
   * typed.
   */
  private static Stream<Hit> fuse(List<List<SearchIndex.Found>> rankings, String nameKey) {
    Map<SearchIndex.Found, Double> shares = new LinkedHashMap<>();
    for (List<SearchIndex.Found> ranking : rankings) {
      for (int place = 0; place < ranking.size(); place++) {
        shares.merge(
            ranking.get(place), DAMPING / (DAMPING + place) / rankings.size(), Double::sum);
      }
    }
    List<Map.Entry<SearchIndex.Found, Double>> ordered = new ArrayList<>(shares.entrySet());
    ordered.sort(Map.Entry.<SearchIndex.Found, Double>comparingByValue().reversed());
    Map<String, Integer> seen = new HashMap<>();
    List<Hit> hits = new ArrayList<>();
    for (Map.Entry<SearchIndex.Found, Double> share : ordered) {
      SearchEntry.Subject subject = share.getKey().subject();
      int earlier = seen.merge(subject.id().split("#", 2)[0], 1, Integer::sum) - 1;
      double ranked =
          share.getValue() * (subject.kind().equals("column") ? Math.pow(REPEAT, earlier) : 1);
      double named = share.getKey().nameKey().equals(nameKey) ? 1 : 0;
      hits.add(new Hit(subject, Math.round((ranked + named) / 2 * 10_000) / 10_000.0));
    }
    return hits.stream().sorted(Comparator.comparingDouble(Hit::score).reversed());
  }
}
