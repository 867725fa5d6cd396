package dev.kiri.executor.adopt;

import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.editing.AssetEdit;
import dev.kiri.contracts.editing.ContractEditor;
import dev.kiri.contracts.editing.EditOutcome;
import dev.kiri.contracts.editing.UnifiedDiff;
import dev.kiri.contracts.yaml.Documents;
import dev.kiri.executor.work.AtomicFiles;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The project's files, as commands that propose changes write to them. Not thread-safe. */
public final class WorkingTree {
  private final Path root;
  private final @Nullable Consumer<String> diffs;
  private final Project project;
  private final boolean acceptRisk;
  private final Set<String> changed = new TreeSet<>();

  /**
   * @param acceptRisk whether an edit may lower a class or drop PII
   * @param diffs if not null, it takes a unified diff for each file, and nothing is written
   */
  public WorkingTree(Project project, boolean acceptRisk, @Nullable Consumer<String> diffs) {
    this.root = project.root().toAbsolutePath().normalize();
    this.diffs = diffs;
    this.project = project;
    this.acceptRisk = acceptRisk;
  }

  /** The files that were written or, in a dry run, would be. */
  public Set<String> changedFiles() {
    return Collections.unmodifiableSet(changed);
  }

  /** Writes a new file, with its folders. False if one is already there. */
  public boolean create(Path file, String text) {
    if (diffs == null
        ? !AtomicFiles.create(file, out -> out.write(text))
        : Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      return false;
    }
    record(root.relativize(file).toString().replace(File.separatorChar, '/'), null, text);
    return true;
  }

  /**
   * Replaces each file at most once, so give all of a file's edits in one call. The outcomes come
   * by file, then in order.
   */
  public List<EditOutcome> edit(List<AssetEdit> edits) {
    List<EditOutcome> outcomes = new ArrayList<>();
    edits.stream()
        .collect(Collectors.groupingBy(
            edit -> edit.asset().at().file(), TreeMap::new, Collectors.toList()))
        .forEach((path, ofFile) -> outcomes.addAll(edit(path, ofFile)));
    return outcomes;
  }

  private List<EditOutcome> edit(String path, List<AssetEdit> edits) {
    Path file = root.resolve(path);
    try {
      byte[] before = Documents.load(path, file, Files.size(file));
      ContractEditor.Result result = ContractEditor.edit(
          path, before, edits, project.governance(), project.environmentForContracts(), acceptRisk);
      if (Arrays.equals(before, result.bytes())) {
        return result.outcomes();
      }
      if (!Files.isWritable(file)) {
        return refused(edits, "the file is read-only");
      }
      if (diffs == null && !AtomicFiles.replace(file, before, result.bytes())) {
        return refused(edits, "the file has changed since kiri read it");
      }
      record(path, Documents.decodeWhole(before), Documents.decodeWhole(result.bytes()));
      return result.outcomes();
    } catch (IOException failure) {
      throw new UncheckedIOException("cannot edit " + path, failure);
    }
  }

  private static List<EditOutcome> refused(List<AssetEdit> edits, String reason) {
    return edits.stream()
        .map(edit -> new EditOutcome(edit, EditOutcome.Status.REFUSED, reason))
        .toList();
  }

  private void record(String path, @Nullable String before, String after) {
    changed.add(path);
    if (diffs != null) {
      diffs.accept(UnifiedDiff.of(path, before, after));
    }
  }
}
