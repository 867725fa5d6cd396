package dev.kiri.graph.kuzu;

import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.text.Printable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One target's copied rows, kept apart from its metadata in a file for each label. Kuzu is loaded
 * from these, and never holds the only copy.
 */
public final class CopiedNodes {
  private static final String SUFFIX = ".rows";

  private final Path folder;

  public CopiedNodes(Path root, String target) {
    this.folder = GraphCache.folderOf(root, target);
  }

  /**
   * Replaces a label's nodes, but only once Kuzu has been seen to take every row. Gives their
   * number.
   */
  public long replace(CopiedLabel label, Iterator<List<@Nullable Object>> rows) {
    try (FileChannel lock = GraphCache.lockFile(folder)) {
      lock.lock();
      long count = store(label, rows);
      // The cached graph may hold values that the new copy masks.
      GraphCache.clear(cache());
      return count;
    } catch (IOException failure) {
      throw new UncheckedIOException("cannot store the rows in " + folder, failure);
    } catch (KuzuException refusal) {
      throw new UsageException(
          "nothing was copied into %s: %s".formatted(label.name(), explain(label, refusal)));
    }
  }

  public boolean isEmpty() {
    return files().isEmpty();
  }

  /** Where a graph with these rows is cached, so that deleting the copies deletes it too. */
  Path cache() {
    return folder.resolve("graph");
  }

  /** Changes with every copy. */
  String fingerprint() {
    return files().stream().map(RowsFile::id).collect(joining(" "));
  }

  void loadInto(Kuzu kuzu) {
    for (RowsFile file : files()) {
      try {
        file.loadInto(kuzu);
      } catch (KuzuException refusal) {
        throw file.damaged();
      }
    }
  }

  private long store(CopiedLabel label, Iterator<List<@Nullable Object>> rows) throws IOException {
    try (TemporaryFolder scratch = TemporaryFolder.emptied(folder.resolve("partial"))) {
      RowsFile draft = new RowsFile(scratch.folder().resolve("draft"));
      long count = draft.write(label, rows);
      try (Kuzu trial = Kuzu.create(scratch.folder().resolve("trial.kuzu"))) {
        draft.loadInto(trial);
      }
      Path file = folder.resolve(Names.fold(label.name()) + SUFFIX);
      Files.move(draft.path(), file, StandardCopyOption.ATOMIC_MOVE);
      return count;
    }
  }

  private List<RowsFile> files() {
    if (Files.notExists(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> file.toString().endsWith(SUFFIX))
          .sorted()
          .map(RowsFile::new)
          .toList();
    } catch (IOException failure) {
      throw new UncheckedIOException("cannot read " + folder, failure);
    }
  }

  private static String explain(CopiedLabel label, KuzuException refusal) {
    Matcher duplicate = Pattern.compile("(?s)duplicated primary key value (.*), which")
        .matcher(refusal.complaint());
    if (duplicate.find()) {
      return "the key '%s' has the duplicate value %s"
          .formatted(label.key(), Printable.cut(duplicate.group(1), 80));
    }
    return refusal.complaint().contains("non-null constraint")
        ? "the key '%s' is null in some row".formatted(label.key())
        : Printable.cut(refusal.reason(), 300);
  }
}
