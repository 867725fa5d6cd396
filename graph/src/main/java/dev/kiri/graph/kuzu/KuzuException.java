package dev.kiri.graph.kuzu;

import org.jspecify.annotations.Nullable;

/** Kuzu's own words for why it could not open a file or run a statement. */
final class KuzuException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  KuzuException(@Nullable String message) {
    super(message);
  }

  String complaint() {
    return String.valueOf(getMessage());
  }

  /** On one line, without the name of the part of Kuzu that complains. */
  String reason() {
    return complaint()
        .replaceFirst("^[\\w ]+ exception: ", "")
        .replaceAll("\\s+", " ")
        .replaceFirst("[. ]+$", "");
  }
}
