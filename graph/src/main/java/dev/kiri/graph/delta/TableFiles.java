package dev.kiri.graph.delta;

import dev.kiri.executor.live.TargetException;
import java.util.List;
import java.util.Optional;

/**
 * The files under one table's location, and no others. Paths are relative to it. A failed read is a
 * {@link TargetException}.
 */
public interface TableFiles {
  /** A file in a folder. */
  record Entry(String name, long size, long modifiedMillis) {}

  /** A URL, without percent-encoding or a trailing slash. */
  String location();

  /**
   * The files right in a folder, in any order; none if there is no such folder.
   *
   * @param after names up to this one are of no interest, and may be left out
   */
  List<Entry> list(String folder, String after);

  /** Fewer bytes than asked for only where the file ends. Empty if there is no such file. */
  Optional<byte[]> read(String path, long offset, int length);
}
