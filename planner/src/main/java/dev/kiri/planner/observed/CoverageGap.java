package dev.kiri.planner.observed;

import dev.kiri.contracts.naming.ObjectId;

/** Something that a pull could not read, and so says nothing about. */
public record CoverageGap(ObservationKind source, ObjectId place, String reason) {
  /** The reason can quote the server. */
  public CoverageGap {
    reason = Redaction.text(reason);
  }
}
