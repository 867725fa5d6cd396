package dev.kiri.planner.diff;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.Column;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.naming.Names;
import dev.kiri.planner.Finding;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.Dialect;
import dev.kiri.planner.live.LiveState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Pairs a contract's columns with the live ones, ignoring case, and finds where the two disagree.
 */
final class ColumnMatch {
  private final DesiredState desired;
  private final LiveState live;
  private final Map<String, String> liveNames = new HashMap<>();
  private final Map<String, Column> declaredByLiveName = new HashMap<>();
  private final List<String> missing = new ArrayList<>();

  ColumnMatch(DesiredState desired, LiveState live) {
    this.desired = desired;
    this.live = live;
    Map<String, String> byFoldedName = new HashMap<>();
    live.columnTypes().keySet().forEach(name -> byFoldedName.putIfAbsent(Names.fold(name), name));
    for (Column column : desired.asset().columns()) {
      String liveName = live.columnTypes().containsKey(column.name())
          ? column.name()
          : byFoldedName.get(Names.fold(column.name()));
      if (liveName != null) {
        liveNames.put(column.name(), liveName);
      } else {
        missing.add(column.name());
      }
      declaredByLiveName.put(requireNonNullElse(liveName, column.name()), column);
    }
  }

  /** The key as the catalog spells it; null if the table lacks the column. */
  @Nullable
  Key spell(Key declared) {
    if (declared.column() == null) {
      return declared;
    }
    String liveName = liveNames.get(declared.column());
    if (liveName == null) {
      return null;
    }
    Key key = new Key(liveName, declared.aspect(), declared.name());
    return key.fieldPath().isEmpty() ? key : live.spellField(key).orElse(key);
  }

  /** Whether a column is in only one of the contract and the table. */
  boolean isOneSided(String column) {
    return live.columnTypes().containsKey(column) != declaredByLiveName.containsKey(column);
  }

  /** Whether the table has a column that the contract does not list. */
  boolean isUnlisted(String column) {
    return live.columnTypes().containsKey(column) && !declaredByLiveName.containsKey(column);
  }

  /** The declared columns that the table lacks. */
  List<String> missing() {
    return missing;
  }

  Location sourceOf(@Nullable String liveName) {
    Column column = declaredByLiveName.get(liveName);
    return column == null ? desired.asset().header().at() : desired.at(column.line());
  }

  List<Finding> findings(Dialect dialect) {
    List<Finding> findings = new ArrayList<>();
    for (Column column : desired.asset().columns()) {
      String liveName = liveNames.get(column.name());
      String liveType = live.columnTypes().get(liveName);
      if (liveName == null || liveType == null) {
        String reason = "the table has no such column; add it, or drop it from the contract";
        findings.add(finding(column.name(), column.physicalType(), null, reason, true));
      } else if (column.physicalType() != null
          && dialect.typesDiffer(column.physicalType(), liveType)) {
        String reason = "the column's type differs from the contract's";
        findings.add(finding(liveName, column.physicalType(), liveType, reason, false));
      }
    }
    live.columnTypes().forEach((name, type) -> {
      if (!desired.asset().columns().isEmpty() && !declaredByLiveName.containsKey(name)) {
        findings.add(finding(name, null, type, "the contract does not list this column", false));
      }
    });
    return findings.stream().filter(finding -> desired.covers(finding.column())).toList();
  }

  private Finding finding(
      String column,
      @Nullable String expected,
      @Nullable String actual,
      String reason,
      boolean blocks) {
    return new Finding(
        Finding.Kind.SCHEMA, column, null, expected, actual, sourceOf(column), reason, blocks);
  }
}
