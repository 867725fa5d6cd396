package dev.kiri.graph.access;

import dev.kiri.contracts.config.AllowedReaders;
import dev.kiri.contracts.config.BuiltInTag;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.graph.Dataset;
import dev.kiri.graph.Flow;
import dev.kiri.graph.TagMeanings;
import dev.kiri.graph.lineage.Lineage;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells which columns are PII, and of which class, by their contracts and their live tags. */
public record ColumnMarks(Lineage lineage) {
  /**
   * {@code pii} and classes, in lower case, for each live column. A mark on a table that no column
   * bears holds for every column, as does one on its schema or catalog. Such a class spares a
   * column that has its own.
   */
  public Map<String, Set<String>> of(Dataset table) {
    Map<String, Set<String>> byColumn = new LinkedHashMap<>();
    ObjectId place = table.table();
    if (table.live() == null || place == null) {
      return byColumn;
    }
    table.attributes().stream()
        .filter(column -> column.parent() == null && column.live() != null)
        .forEach(column -> byColumn.put(
            column.name(), marks(column.pii(), column.classification(), column.tags())));
    Set<String> unplaced = marks(table);
    byColumn.values().forEach(unplaced::removeAll);
    place.parent().andOutwards().stream()
        .filter(around -> !around.equals(ObjectId.ROOT))
        .forEach(around ->
            unplaced.addAll(marks(lineage.datasetOf(new Flow.End(Dataset.idOf(around), null)))));
    for (Set<String> own : byColumn.values()) {
      boolean classified = own.stream().anyMatch(mark -> !mark.equals(AllowedReaders.PII));
      unplaced.stream()
          .filter(mark -> !classified || mark.equals(AllowedReaders.PII))
          .forEach(own::add);
    }
    return byColumn;
  }

  /** Those of a column or, for a whole table, of all its columns. */
  public Set<String> at(Flow.End end) {
    Dataset table = lineage.datasetOf(end);
    Map<String, Set<String>> byColumn = of(table);
    return end.column() == null
        ? byColumn.values().stream().flatMap(Set::stream).collect(Collectors.toSet())
        : byColumn.getOrDefault(table.columnHolding(end.column()), Set.of());
  }

  private Set<String> marks(Dataset dataset) {
    return marks(dataset.pii(), dataset.classification(), dataset.tags());
  }

  /** A contract's class does not lift the one in a live tag. */
  private Set<String> marks(
      boolean pii, @Nullable String classification, Map<String, String> tags) {
    TagMeanings meanings = new TagMeanings(lineage.estate().governance());
    Stream<String> tagged = tags.entrySet().stream()
        .filter(tag -> meanings.isKeyOf(BuiltInTag.CLASSIFICATION, tag.getKey()))
        .map(Map.Entry::getValue);
    return Stream.concat(Stream.of(pii ? AllowedReaders.PII : null, classification), tagged)
        .filter(Objects::nonNull)
        .map(mark -> Names.fold(mark.strip()))
        .filter(mark -> !mark.isEmpty())
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
