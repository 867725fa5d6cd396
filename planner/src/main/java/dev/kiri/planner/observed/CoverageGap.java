package dev.kiri.planner.observed;

/** Something that a pull could not read, and so says nothing about. */
public record CoverageGap(ObservationKind source, Place place, String reason) {
  /** The reason can quote the server. */
  public CoverageGap {
    reason = Redaction.text(reason);
  }
}
