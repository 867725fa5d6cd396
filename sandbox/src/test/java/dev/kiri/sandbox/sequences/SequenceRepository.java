package dev.kiri.sandbox.sequences;

import dev.kiri.catalog.Database;
import dev.kiri.sandbox.fixture.LiveCatalog;
import dev.kiri.sandbox.fixture.ProjectFolder;
import dev.kiri.sandbox.fixture.Shell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The project on disk, in a real Git repository with {@code main} and at most one branch. */
final class SequenceRepository {
  private static final String COMMIT = "git add -A; git commit -q --allow-empty -m Change; ";

  final ProjectFolder project;
  private final LiveCatalog catalog;
  private final Path emptyDatabase;
  private Map<String, String> files = Map.of();
  private Sources checkedOut = Sources.EMPTY;

  /** The head that is not checked out. */
  private Sources other = Sources.EMPTY;

  private @Nullable Sources mergeBase;
  private boolean onBranch;

  SequenceRepository(Path folder, LiveCatalog catalog, Path emptyDatabase) {
    this.project = new ProjectFolder(folder, catalog.environment());
    this.catalog = catalog;
    this.emptyDatabase = emptyDatabase;
    project.write(".gitignore", ".kiri\n*.ndjson\n");
    addEmptyDatabase();
  }

  /** Migrating takes longer than a push, so it is done once and the file is copied. */
  static Path createEmptyDatabase(Path folder) {
    Path file = folder.resolve("empty.sqlite");
    Database.open(file, message -> {}).close();
    return file;
  }

  Sources sources() {
    return checkedOut;
  }

  boolean hasBranch() {
    return mergeBase != null;
  }

  /** Null on {@code main}. */
  @Nullable
  Sources baseOfBranch() {
    return onBranch ? mergeBase : null;
  }

  boolean isBehindMain() {
    return onBranch && !other.equals(mergeBase);
  }

  void write(Sources sources) {
    Map<String, String> next = new SourceFiles(sources, catalog).byPath();
    files.keySet().stream().filter(path -> !next.containsKey(path)).forEach(project::delete);
    next.forEach((path, text) -> {
      if (!text.equals(files.get(path))) {
        project.write(path, text);
      }
    });
    files = next;
    checkedOut = sources;
  }

  void branch() {
    git("test -d .git || git init -q -b main --template=; " + COMMIT + "git switch -qC change");
    other = checkedOut;
    mergeBase = checkedOut;
    onBranch = true;
  }

  void switchHeads() {
    git(COMMIT + "git switch -q " + (onBranch ? "main" : "change"));
    Sources left = checkedOut;
    checkedOut = other;
    other = left;
    files = new SourceFiles(checkedOut, catalog).byPath();
    onBranch = !onBranch;
  }

  /** Git records the merge and the model resolves it, so that no conflict can stop a sequence. */
  void mergeMainIntoBranch() {
    write(other.merge(mergeBase, checkedOut));
    git(COMMIT + "git merge -q -s ours -m Merge main");
    mergeBase = other;
  }

  void mergeBranchIntoMain() {
    if (onBranch) {
      switchHeads();
    }
    write(checkedOut.merge(mergeBase, other));
    git(COMMIT + "git merge -q -s ours -m Merge change");
    mergeBase = null;
  }

  void forgetLocalState() {
    project.forgetLocalState();
    addEmptyDatabase();
  }

  private void addEmptyDatabase() {
    try {
      Files.copy(
          emptyDatabase, Files.createDirectories(project.path(".kiri")).resolve("catalog.sqlite"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void git(String script) {
    try {
      new Shell(project.root())
          .set("GIT_CONFIG_COUNT", 1)
          .set("GIT_CONFIG_KEY_0", "maintenance.auto")
          .set("GIT_CONFIG_VALUE_0", false)
          .read(script);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }
}
