package dev.kiri.graph.kuzu;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kiri.catalog.Digests;
import dev.kiri.contracts.UsageException;
import dev.kiri.graph.csv.CsvExport;
import dev.kiri.graph.model.Projection;
import dev.kiri.graph.model.PropertyGraph;
import dev.kiri.graph.model.SchemaText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Keeps one database file for each target. A file is named for what it holds, gets that name only
 * once it is whole, and never changes, so readers need not know of each other.
 */
final class GraphCache {
  private GraphCache() {}

  static Path folderOf(Path root, String target) {
    return root.resolve(URLEncoder.encode(target, UTF_8).replace(".", "%2E"));
  }

  /**
   * Synchronized because a file lock keeps out other processes, but not other threads.
   *
   * @param extras adds to a new database, once it holds the graph
   */
  static synchronized Kuzu open(
      Path folder, String fingerprint, Supplier<PropertyGraph> graph, Consumer<Kuzu> extras) {
    String contents = Projection.VERSION + SchemaText.describe() + fingerprint;
    Path file = folder.resolve(Digests.uuid(contents) + ".kuzu");
    try (FileChannel lock = lockFile(folder)) {
      lock.lock();
      if (Files.exists(file) && Files.size(file) > 0) {
        try {
          return Kuzu.read(file);
        } catch (KuzuException damaged) {
          // It is built again below.
        }
      }
      deleteOlder(folder);
      build(graph.get(), extras, file);
      return Kuzu.read(file);
    } catch (IOException failure) {
      throw new UncheckedIOException("cannot build the graph in " + folder, failure);
    } catch (KuzuException failure) {
      throw new UsageException(
          "cannot build the graph in %s: %s".formatted(folder, failure.getMessage()));
    }
  }

  /** Waits for a build that is under way, so that its file goes too. */
  static synchronized void clear(Path folder) throws IOException {
    try (FileChannel lock = lockFile(folder)) {
      lock.lock();
      deleteOlder(folder);
    }
  }

  static FileChannel lockFile(Path folder) throws IOException {
    return FileChannel.open(
        Files.createDirectories(folder).resolve("lock"),
        StandardOpenOption.CREATE,
        StandardOpenOption.WRITE);
  }

  private static void build(PropertyGraph graph, Consumer<Kuzu> extras, Path file)
      throws IOException {
    Path draft = file.resolveSibling(UUID.randomUUID() + ".kuzu.partial");
    try (TemporaryFolder staging = TemporaryFolder.forKuzu();
        Kuzu kuzu = Kuzu.create(draft)) {
      Path folder = staging.folder().toAbsolutePath();
      CsvExport.writeTables(graph, folder, folder + "/").forEach(kuzu::execute);
      extras.accept(kuzu);
      kuzu.execute("CHECKPOINT");
    }
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Stale files and the drafts of killed runs. One that Windows holds open goes the next time. */
  private static void deleteOlder(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      files
          .filter(file -> String.valueOf(file.getFileName()).contains(".kuzu"))
          .forEach(file -> file.toFile().delete());
    }
  }
}
