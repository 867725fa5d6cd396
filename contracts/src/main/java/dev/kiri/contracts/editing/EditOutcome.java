package dev.kiri.contracts.editing;

import org.jspecify.annotations.Nullable;

/** @param reason why it was not made, as a clause without the asset's name; null if it was */
public record EditOutcome(
    AssetEdit edit, Status status, @Nullable String reason) {
  /** What became of an edit. */
  public enum Status {
    MADE,
    /** The file says so already. */
    UNCHANGED,
    /** It would lower a class or drop PII, and that was not accepted. */
    WEAKENS,
    /** It cannot be made without changing something else. */
    REFUSED
  }
}
