package dev.kiri.catalog.git;

import dev.kiri.catalog.Database;
import dev.kiri.catalog.Importer;
import dev.kiri.catalog.StoredAssets;
import dev.kiri.contracts.InvalidInputException;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.odcs.ContractFile;
import dev.kiri.executor.scope.Baseline;
import dev.kiri.executor.scope.Subset;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.planner.live.Dialect;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The declared state at the merge base with a revision. It is imported into a temporary copy of the
 * local catalog, so that only what differs is parsed.
 */
public record MergeBase(Path scratch, Database database, Subset subset) implements AutoCloseable {

  /** @param partial true for only the values that differ, false for the whole of their tables */
  public static MergeBase open(
      String revision, Database database, TargetScope scope, Dialect dialect, boolean partial) {
    try {
      Path scratch = Files.createTempDirectory("kiri-");
      try {
        GitChanges changes = new GitChanges(revision, scope.project(), scratch);
        return of(changes, scratch, database, scope, dialect, partial);
      } catch (IOException | RuntimeException failure) {
        delete(scratch);
        throw failure;
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(
          "--changed-since cannot read the merge base with git", failure);
    }
  }

  private static MergeBase of(
      GitChanges changes,
      Path scratch,
      Database current,
      TargetScope scope,
      Dialect dialect,
      boolean partial)
      throws IOException {
    String target = scope.config().name();
    Optional<Project> former =
        changes.formerProject().filter(project -> aimsAtTheSame(project, scope.project(), target));
    // A base that declared nothing for this catalog makes every value new.
    Project project = former.orElse(scope.project());
    List<ContractFile> files = former.isPresent() ? changes.formerFiles(project) : List.of();
    TargetConfig config = project.offlineTarget(target);
    boolean settingsDiffer = changes.settingsDiffer();
    boolean readable = former.isPresent() || !changes.hadSettings();
    Set<String> untraced = changes.untracedFiles();
    Database database = current.copyTo(scratch.resolve("base.sqlite"));
    try {
      new Importer(database, project).runOnFormer(files);
      Baseline baseline = new Baseline(
          TargetScope.of(project, config, scope.purpose()), dialect, new StoredAssets(database));
      Subset subset = new Subset.Changed(
          baseline,
          changes.changedFiles(),
          file -> readable && !untraced.contains(file),
          settingsDiffer,
          partial);
      return new MergeBase(scratch, database, subset);
    } catch (RuntimeException failure) {
      database.close();
      throw failure;
    }
  }

  private static boolean aimsAtTheSame(Project former, Project project, String target) {
    TargetConfig now = project.offlineTarget(target);
    try {
      TargetConfig then = former.offlineTarget(target);
      return then.type().equals(now.type())
          && Objects.equals(then.host(), now.host())
          && Objects.equals(then.settings().tenant(), now.settings().tenant());
    } catch (UsageException | InvalidInputException hadNoSuchTarget) {
      return false;
    }
  }

  @Override
  public void close() {
    database.close();
    delete(scratch);
  }

  private static void delete(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        Files.delete(file);
      }
      Files.delete(folder);
    } catch (IOException failure) {
      throw new UncheckedIOException("cannot delete " + folder, failure);
    }
  }
}
