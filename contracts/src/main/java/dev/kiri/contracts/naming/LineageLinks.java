package dev.kiri.contracts.naming;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Column;
import dev.kiri.contracts.LineageRef;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What resolving lineage needs of an asset besides its name. */
public record LineageLinks(
    List<String> columns, Map<String, String> columnsByLogicalName, List<LineageRef> lineage) {
  public static LineageLinks of(Asset asset) {
    Map<String, String> renamed = new TreeMap<>();
    asset.columns().stream()
        .filter(column -> !column.logicalName().equals(column.name()))
        .forEach(column -> renamed.put(Names.fold(column.logicalName()), column.name()));
    return new LineageLinks(
        asset.columns().stream().map(Column::name).toList(), renamed, asset.lineage());
  }

  /** The column's catalog name, given that or its logical name in any case. */
  public Optional<String> column(String typed) {
    return columns.stream()
        .filter(typed::equalsIgnoreCase)
        .findFirst()
        .or(() -> Optional.ofNullable(columnsByLogicalName.get(Names.fold(typed))));
  }

  /**
   * The folded names of the assets that the lineage could mean. A lone column name stands for
   * itself, so that there is always one.
   */
  public Set<String> nameKeys() {
    return lineage.stream()
        .flatMap(
            written -> LineageResolver.assetNamedBy(written)
                .orElseGet(() -> Reference.parse(written.text()))
                .nameKeys()
                .stream())
        .collect(Collectors.toSet());
  }
}
