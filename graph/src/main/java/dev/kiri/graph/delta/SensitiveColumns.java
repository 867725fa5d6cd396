package dev.kiri.graph.delta;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Column;
import dev.kiri.contracts.Pii;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Tag;
import dev.kiri.contracts.config.BuiltInTag;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.naming.Names;
import dev.kiri.graph.TagMeanings;
import dev.kiri.planner.Key;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one witness, a contract or the catalog, says is sensitive in a table. Each is heard alone,
 * so that one's silence never lifts the other's mask.
 */
public final class SensitiveColumns {
  private static final String TABLE = "";
  private static final String RESTRICTED = "restricted";

  private final Governance governance;
  private final TagMeanings meanings;

  // Each set holds column names in lower case, and the table itself as TABLE.
  private final Set<String> described = new HashSet<>();
  private final Set<String> pii = new HashSet<>();
  private final Set<String> restricted = new HashSet<>();
  private final Set<String> classified = new HashSet<>();

  private SensitiveColumns(Governance governance) {
    this.governance = governance;
    this.meanings = new TagMeanings(governance);
  }

  public static SensitiveColumns declared(Asset contract, Governance governance) {
    SensitiveColumns marks = new SensitiveColumns(governance);
    marks.declare(TABLE, contract.pii(), contract.classification(), contract.tags());
    for (Column column : contract.columns()) {
      marks.declare(
          Names.fold(column.name()), column.pii(), column.classification(), column.tags());
    }
    return marks;
  }

  public static SensitiveColumns live(
      Set<String> columns, Map<Key, String> tags, Governance governance) {
    SensitiveColumns marks = new SensitiveColumns(governance);
    columns.forEach(column -> marks.described.add(Names.fold(column)));
    tags.forEach((key, value) ->
        marks.tag(Names.fold(requireNonNullElse(key.column(), TABLE)), key.name(), value));
    return marks;
  }

  /** The tags of a table's schema and catalog. No column has a mark or class of its own in them. */
  public static SensitiveColumns inherited(
      List<Map<String, String>> containers, Governance governance) {
    SensitiveColumns marks = new SensitiveColumns(governance);
    containers.forEach(tags -> tags.forEach((key, value) -> marks.tag(TABLE, key, value)));
    return marks;
  }

  /** Which of the columns that the table's files really have are to be masked. */
  public Set<String> masked(List<String> columns) {
    Set<String> present = columns.stream().map(Names::fold).collect(Collectors.toSet());
    boolean piiAnywhere = isUnplaced(pii, present);
    boolean restrictedAnywhere = isUnplaced(restricted, present);
    boolean sensitive = !pii.isEmpty() || !restricted.isEmpty();
    return columns.stream()
        .filter(name -> {
          String column = Names.fold(name);
          return pii.contains(column)
              || restricted.contains(column)
              || piiAnywhere
              || (restrictedAnywhere && !classified.contains(column))
              // Such as a column that was added, or a marked one that was renamed.
              || (sensitive && !described.contains(column));
        })
        .collect(Collectors.toSet());
  }

  /** Whether there is a mark, and yet no column to pin it on. */
  private static boolean isUnplaced(Set<String> marked, Set<String> present) {
    return !marked.isEmpty() && Collections.disjoint(marked, present);
  }

  private void declare(
      String object, @Nullable Pii personal, @Nullable Stated classification, List<Tag> tags) {
    described.add(object);
    if (personal != null) {
      pii.add(object);
    }
    if (classification != null) {
      classify(object, classification.value());
    }
    tags.forEach(tag -> tag(object, tag.key(), tag.value()));
  }

  /** A key that a contract repeats has its values comma-joined, and any of them may be a mark. */
  private void tag(String object, String key, String values) {
    if (meanings.flagsPii(key, values)) {
      pii.add(object);
    }
    for (String value : values.split(",", -1)) {
      String word = Names.fold((value.isBlank() ? key : value).strip());
      boolean namesClass = word.equals(RESTRICTED)
          || governance.rank(word) < governance.classifications().size();
      if (meanings.isKeyOf(BuiltInTag.CLASSIFICATION, key) || (namesClass && isRestricted(word))) {
        classify(object, word);
      }
    }
  }

  private void classify(String object, String classification) {
    classified.add(object);
    if (isRestricted(classification)) {
      restricted.add(object);
    }
  }

  /** The highest class, one outside the list, and in any list 'restricted' and what is above it. */
  private boolean isRestricted(String classification) {
    return governance.rank(classification)
        >= Math.min(governance.classifications().size() - 1, governance.rank(RESTRICTED));
  }
}
