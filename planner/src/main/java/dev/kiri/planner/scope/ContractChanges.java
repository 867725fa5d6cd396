package dev.kiri.planner.scope;

import dev.kiri.contracts.Location;
import dev.kiri.contracts.naming.ObjectId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a pull request means beyond the calls of its plan.
 *
 * @param leaving what kiri governed at the merge base and will no longer look at
 */
public record ContractChanges(List<Breaking> breaking, List<Leaving> leaving) {
  public static final ContractChanges NONE = new ContractChanges(List.of(), List.of());

  /**
   * The changes to one table that can break its consumers.
   *
   * @param changes such as "column 'id' is retyped from int to string"
   * @param versionWarning null if the contract's major version moved, or the contract is gone
   */
  public record Breaking(
      ObjectId id,
      @Nullable Location source,
      List<String> changes,
      List<Downstream> downstream,
      @Nullable String versionWarning) {}

  /** An asset that lineage leads to. */
  public record Downstream(String urn, @Nullable String owner) {}

  /** A table, or an aspect of every table. The reason also says how to take it back. */
  public record Leaving(String subject, String reason) {}

  public boolean isEmpty() {
    return breaking.isEmpty() && leaving.isEmpty();
  }
}
