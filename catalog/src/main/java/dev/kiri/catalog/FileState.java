package dev.kiri.catalog;

import dev.kiri.contracts.odcs.ContractFile;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What tells whether a file has changed since it was imported.
 *
 * @param stamp null where only the content can tell
 */
record FileState(@Nullable String stamp, String sha256) {
  static final FileState ALWAYS_STALE = new FileState(null, "");

  /**
   * File times are this coarse on some systems, so a fresher file could change again without moving
   * them.
   */
  private static final Duration CLOCK_GRAIN = Duration.ofSeconds(2);

  private static final boolean HAS_CHANGE_TIME =
      FileSystems.getDefault().supportedFileAttributeViews().contains("unix");

  static @Nullable String stampOf(ContractFile file, Instant now) {
    FileTime modified = file.attributes().lastModifiedTime();
    FileTime touched;
    try {
      // Archives and "cp -p" restore the modification time, but nothing can restore this one.
      touched =
          HAS_CHANGE_TIME ? (FileTime) Files.getAttribute(file.location(), "unix:ctime") : modified;
    } catch (IOException readingWillReportIt) {
      return null;
    }
    return touched.toInstant().isAfter(now.minus(CLOCK_GRAIN))
        ? null
        : file.attributes().size() + " " + modified.to(TimeUnit.NANOSECONDS) + " "
            + touched.to(TimeUnit.NANOSECONDS);
  }
}
