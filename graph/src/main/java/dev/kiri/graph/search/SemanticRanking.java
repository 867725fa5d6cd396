package dev.kiri.graph.search;

import dev.kiri.catalog.SearchFilter;
import dev.kiri.catalog.SearchIndex;
import dev.kiri.catalog.SearchVectors;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Ranks by nearness of vectors, and decides how long a search may spend on making them. */
record SemanticRanking(SearchVectors vectors, Consumer<String> say) {
  /** About 15 seconds of work. */
  private static final int MOST_UNASKED = 1500;

  private static final int TEXTS_A_SECOND = 100;

  /** Saved this many at a time, so that a killed run resumes. */
  private static final int BATCH = 500;

  /** Unrelated texts seldom reach this cosine. */
  private static final double FLOOR = 0.25;

  /** Empty unless every entry has its vector: a part of them would favour whatever came first. */
  Optional<List<SearchIndex.Found>> nearest(String text, SearchFilter filter, int limit) {
    List<String> lacking = vectors.lacking();
    if (lacking.size() > MOST_UNASKED) {
      say.accept(
          "Ranked by words alone. To rank by meaning too, search once with --embed (%d texts, about %d seconds)."
              .formatted(lacking.size(), lacking.size() / TEXTS_A_SECOND));
      return Optional.empty();
    }
    Optional<MiniLm> model = load();
    if (model.isEmpty()) {
      say.accept("Ranked by words alone, as the embedding model does not load on this machine.");
      return Optional.empty();
    }
    embed(model.get(), lacking);
    return Optional.of(vectors.nearest(
        model.get().embed(SearchEntries.shortened(Words.plain(text))), FLOOR, filter, limit));
  }

  void embedAll() {
    load().ifPresent(model -> embed(model, vectors.lacking()));
  }

  private void embed(MiniLm model, List<String> texts) {
    for (int done = 0; done < texts.size(); done += BATCH) {
      if (texts.size() > TEXTS_A_SECOND) {
        say.accept(
            "Embedding for search by meaning: %d of %d texts done.".formatted(done, texts.size()));
      }
      vectors.add(texts.stream()
          .skip(done)
          .limit(BATCH)
          .collect(Collectors.toMap(Function.identity(), model::embed)));
    }
  }

  /** Empty where the libraries are left out, or have no natives for this platform. */
  private static Optional<MiniLm> load() {
    try {
      return Optional.of(new MiniLm());
    } catch (LinkageError | Exception unavailable) {
      return Optional.empty();
    }
  }
}
