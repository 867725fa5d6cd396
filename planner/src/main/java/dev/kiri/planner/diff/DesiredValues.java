package dev.kiri.planner.diff;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.Column;
import dev.kiri.contracts.Description;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.Pii;
import dev.kiri.contracts.Problem;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Tag;
import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.config.BuiltInTag;
import dev.kiri.contracts.naming.Edge;
import dev.kiri.planner.CommaList;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.Dialect;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a contract wants its table to hold, with columns spelt as in the contract. */
public record DesiredValues(
    DesiredState desired,
    PlanOptions options,
    Dialect dialect,
    Consumer<Problem> problems,
    SortedMap<Key, Stated> values) {

  public static SortedMap<Key, Stated> of(
      DesiredState desired, PlanOptions options, Dialect dialect, Consumer<Problem> problems) {
    DesiredValues annotations =
        new DesiredValues(desired, options, dialect, problems, new TreeMap<>());
    annotations.addTable(desired.asset());
    desired.asset().columns().forEach(annotations::addColumn);
    desired
        .upstreams()
        .forEach(
            (name, upstream) -> upstream.edges().forEach(edge -> annotations.addEdge(name, edge)));
    return annotations.values;
  }

  private void addTable(Asset asset) {
    AssetHeader header = asset.header();
    int line = header.at().line();
    values.put(Key.MARK, new Stated(options.mark(), line));
    if (asset.principal() != null) {
      values.put(Key.OWNER, asset.principal());
    }
    addComment(null, asset.description());
    if (header.layer() != null) {
      addBuiltIn(null, BuiltInTag.LAYER, new Stated(header.layer().label(), line));
    }
    if (header.domain() != null) {
      addBuiltIn(null, BuiltInTag.DOMAIN, new Stated(header.domain(), line));
    }
    addBuiltIn(null, BuiltInTag.CONTRACT, asset.contractId());
    addBuiltIn(null, BuiltInTag.CONTRACT_VERSION, asset.contractVersion());
    addBuiltIn(null, BuiltInTag.OWNER, asset.owner());
    addBuiltIn(null, BuiltInTag.CLASSIFICATION, asset.classification());
    addPii(null, asset.pii());
    addTags(null, asset.tags());
  }

  private void addColumn(Column column) {
    addComment(column.name(), column.description());
    column
        .fieldDescriptions()
        .forEach((path, description) -> values.put(
            new Key(column.name(), Aspect.COMMENTS, path),
            new Stated(description.comment(), description.line())));
    if (options.inheritedTags() || !column.classificationInherited()) {
      addBuiltIn(column.name(), BuiltInTag.CLASSIFICATION, column.classification());
    }
    addBuiltIn(column.name(), BuiltInTag.REVIEW_STATE, column.reviewState());
    addPii(column.name(), column.pii());
    addTags(column.name(), column.tags());
  }

  private void addEdge(String upstream, Edge edge) {
    Key key = Key.lineage(edge.column(), upstream);
    if (edge.upstreamColumn() == null) {
      values.putIfAbsent(key, new Stated(upstream, edge.line()));
      return;
    }
    Stated known = values.getOrDefault(key, new Stated("", edge.line()));
    SortedSet<String> columns = CommaList.split(known.value());
    columns.add(edge.upstreamColumn());
    values.put(key, new Stated(CommaList.join(columns), known.line()));
  }

  private void addComment(@Nullable String column, @Nullable Description description) {
    if (description != null) {
      values.put(Key.comment(column), new Stated(description.comment(), description.line()));
    }
  }

  private void addPii(@Nullable String column, @Nullable Pii pii) {
    if (pii == null) {
      return;
    }
    addBuiltIn(column, BuiltInTag.IS_PII, new Stated("true", pii.line()));
    if (!pii.categories().isEmpty()) {
      addBuiltIn(
          column,
          BuiltInTag.PII_CATEGORY,
          new Stated(String.join(",", pii.categories()), pii.line()));
    }
  }

  private void addBuiltIn(@Nullable String column, BuiltInTag tag, @Nullable Stated value) {
    if (value != null) {
      values.put(Key.tag(column, options.governance().tagKey(tag)), value);
    }
  }

  private void addTags(@Nullable String column, List<Tag> tags) {
    if (!options.aspects().contains(Aspect.TAGS)) {
      return;
    }
    Map<String, String> spellings = new HashMap<>();
    for (Tag tag : tags) {
      Key key = Key.tag(column, dialect.legalTagKey(tag.key()));
      String other = spellings.put(key.name(), tag.key());
      boolean renamed = !key.name().equals(tag.key());
      Location at = desired.at(tag.line());
      if (other != null) {
        problems.accept(Problem.error(
            at,
            "the tags '%s' and '%s' both become '%s' on this target"
                .formatted(other, tag.key(), key.name()),
            "rename one of them"));
      } else if (renamed && (key.isReservedTag() || values.containsKey(key))) {
        problems.accept(Problem.error(
            at,
            "the tag '%s' becomes '%s' on this target, a key that kiri sets itself"
                .formatted(tag.key(), key.name()),
            "rename it"));
      } else {
        if (renamed) {
          problems.accept(Problem.warning(
              at,
              "this target forbids the tag key '%s'; it is written as '%s'"
                  .formatted(tag.key(), key.name()),
              "spell it that way in the contract"));
        }
        values.putIfAbsent(key, new Stated(tag.value(), tag.line()));
      }
    }
  }
}
