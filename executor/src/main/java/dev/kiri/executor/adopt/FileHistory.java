package dev.kiri.executor.adopt;

import dev.kiri.contracts.config.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The past of a project's files. A file is known by its real path, and its content by an id. */
public interface FileHistory {
  /** The id of a file that did not exist. */
  String ABSENT = "";

  /** Why some of the past is unknown, with the fix; empty if all is known. */
  Optional<String> gap();

  /** Whether the last commit has the file. */
  boolean tracks(Path file);

  /**
   * For the uncommitted work and then each commit of the branch, newest first: the files that it
   * changed, each with what it held before.
   */
  List<Map<Path, String>> changes();

  /** Every content that a file has had, also on branches that were merged. */
  Set<String> contentsOf(Path file);

  /** Empty if this clone lacks it. */
  Optional<byte[]> read(String id);

  /** The project under an earlier kiri.yml; empty if that is not valid. */
  Optional<Project> projectWith(String id);
}
