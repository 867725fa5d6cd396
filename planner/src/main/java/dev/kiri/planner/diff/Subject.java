package dev.kiri.planner.diff;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.TableName;
import dev.kiri.planner.live.Need;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An asset ready to be compared.
 *
 * @param columns if not empty, the only columns in scope, folded
 */
public record Subject(
    TableName table,
    String urn,
    Asset asset,
    List<Upstream> lineage,
    Set<String> columns,
    Need need) {
  /**
   * An edge into the asset.
   *
   * @param name a table's three-part name, or the URN of an asset that is no table
   */
  public record Upstream(
      String name,
      @Nullable String upstreamColumn,
      @Nullable String column,
      int line) {}

  Location at(int line) {
    return asset.header().at().atLine(line);
  }

  boolean covers(@Nullable String column) {
    return columns.isEmpty() || (column != null && columns.contains(Names.fold(column)));
  }
}
