package dev.kiri.catalog.git;

import dev.kiri.contracts.InvalidInputException;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.odcs.ContractFile;
import dev.kiri.contracts.odcs.ContractFiles;
import dev.kiri.contracts.waivers.WaiverFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The commit that a project is checked out at.
 *
 * @param dirty whether a tracked file differs from it, or it lacks one of the project's own files.
 *     Other untracked files, such as a saved plan, do not count
 */
public record GitRevision(String commit, boolean dirty) {
  /** Empty if there is no repository, no commit in it, or no git to ask. */
  public static Optional<GitRevision> of(Project project) {
    try {
      Git git = new Git(project.root());
      String head = git.head();
      return Optional.of(new GitRevision(
          head, !git.differingFrom(head).isEmpty() || lacksAFile(git.treeOf(head), project)));
    } catch (IOException | UsageException | InvalidInputException | InvalidPathException unknown) {
      return Optional.empty();
    }
  }

  private static boolean lacksAFile(Map<Path, Git.Entry> tree, Project project) throws IOException {
    List<Path> files = Stream.concat(
            Stream.of(Project.FILE_NAME, WaiverFile.NAME)
                .map(project.root()::resolve)
                .filter(Files::exists),
            ContractFiles.find(project).stream().map(ContractFile::location))
        .toList();
    for (Path file : files) {
      // Of a submodule, the tree holds only the folder.
      if (Stream.iterate(file.toRealPath(), Objects::nonNull, Path::getParent)
          .noneMatch(tree::containsKey)) {
        return true;
      }
    }
    return false;
  }
}
