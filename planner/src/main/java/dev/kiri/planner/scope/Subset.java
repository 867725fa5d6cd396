package dev.kiri.planner.scope;

import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.naming.TableName;
import java.util.List;
import java.util.Set;

/** A part of the estate that something other than names and types picks out. */
public sealed interface Subset {
  /** No narrowing. */
  record Everything() implements Subset {}

  /**
   * The assets of some files, and the tables that earlier versions of the files described.
   *
   * @param files relative to the project
   */
  record Changed(Set<String> files, List<AssetHeader> former) implements Subset {}

  /** These tables, whether or not a contract describes them. */
  record Tables(Set<TableName> tables) implements Subset {}
}
