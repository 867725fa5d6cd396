package dev.kiri.planner.observed;

/** Something that a pull could not read, and so says nothing about. */
public record Unread(Source source, Place place, String reason) {
  /** The reason can quote the server. */
  public Unread {
    reason = Redaction.text(reason);
  }
}
