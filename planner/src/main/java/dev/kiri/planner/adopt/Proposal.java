package dev.kiri.planner.adopt;

import dev.kiri.contracts.editing.ContractEdit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What becomes of one difference between an object and its contract. */
public sealed interface Proposal {
  /** Null for the object itself. */
  @Nullable
  String column();

  /** Such as {@code comment} or {@code tag:tier}. */
  String field();

  /**
   * The contract is to follow the catalog.
   *
   * @param action such as {@code changed}
   */
  record Taken(@Nullable String column, String field, String action, List<ContractEdit> edits)
      implements Proposal {}

  /** The contract stays as it is. */
  record Left(@Nullable String column, String field, Reason reason) implements Proposal {}

  /** @param blocks true if it may be an edit, and a person has to do something about it */
  record Reason(String text, boolean blocks) {}
}
