package dev.kiri.cli.report;

import org.jspecify.annotations.Nullable;

/** What a waived finding has in JSON besides the fields of any other. */
public record WaivedJson(boolean waived, String waiver) {

  /** Null for a finding that is not waived. */
  public static @Nullable WaivedJson of(@Nullable String reason) {
    return reason == null ? null : new WaivedJson(true, reason);
  }
}
