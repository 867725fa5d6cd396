package dev.kiri.graph.delta;

import dev.kiri.contracts.UsageException;
import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.defaults.engine.fileio.InputFile;
import io.delta.kernel.defaults.engine.fileio.OutputFile;
import io.delta.kernel.defaults.engine.fileio.SeekableInputStream;
import io.delta.kernel.internal.fs.Path;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * All the I/O that Delta Kernel gets: reads, inside the table's location. No Hadoop file system is
 * ever opened, so nothing can go looking for credentials of its own.
 */
record KernelFiles(TableFiles files) implements FileIO {
  /** Where Kernel believes the table is, which keeps the real name out of its URL parsing. */
  static final String ROOT = "table://delta/root";

  @Override
  public CloseableIterator<FileStatus> listFrom(String path) {
    String relative = relative(path);
    int slash = relative.lastIndexOf('/');
    String folder = relative.substring(0, Math.max(slash, 0));
    String first = relative.substring(slash + 1);
    return Utils.toCloseableIterator(
        files.list(folder, first.substring(0, first.length() - 1)).stream()
            .filter(entry -> entry.name().compareTo(first) >= 0)
            .sorted(Comparator.comparing(TableFiles.Entry::name))
            .map(entry -> FileStatus.of(
                ROOT + "/" + relative.substring(0, slash + 1) + entry.name(),
                entry.size(),
                entry.modifiedMillis()))
            .iterator());
  }

  @Override
  public FileStatus getFileStatus(String path) throws IOException {
    return listFrom(path).toInMemoryList().stream()
        .filter(file -> relative(file.getPath()).equals(relative(path)))
        .findFirst()
        .orElseThrow(() -> new FileNotFoundException(relative(path)));
  }

  @Override
  public String resolvePath(String path) {
    return path;
  }

  @Override
  public InputFile newInputFile(String path, long size) {
    String relative = relative(path);
    return new InputFile() {
      @Override
      public long length() throws IOException {
        return size > 0 ? size : getFileStatus(path).getSize();
      }

      @Override
      public String path() {
        return path;
      }

      @Override
      public SeekableInputStream newStream() {
        return new BlockStream(files, relative);
      }
    };
  }

  @Override
  public Optional<String> getConf(String key) {
    return Optional.empty();
  }

  @Override
  public boolean mkdirs(String path) throws IOException {
    throw readOnly();
  }

  @Override
  public OutputFile newOutputFile(String path) {
    throw new UncheckedIOException(readOnly());
  }

  @Override
  public boolean delete(String path) throws IOException {
    throw readOnly();
  }

  @Override
  public void copyFileAtomically(String from, String to, boolean overwrite) throws IOException {
    throw readOnly();
  }

  private static IOException readOnly() {
    return new IOException("kiri never writes to a table");
  }

  /** A log may name a file by its full URL. */
  private String relative(String path) {
    String normal = new Path(path).toString();
    return Stream.of(ROOT + "/", new Path(files.location()) + "/")
        .filter(normal::startsWith)
        .map(root -> normal.substring(root.length()))
        .filter(rest -> Stream.of(rest.split("[/\\\\]", -1))
            .noneMatch(part -> part.isEmpty() || part.equals("..")))
        .findFirst()
        .orElseThrow(
            () -> new UsageException(
                "its log names a file outside its location, as a shallow clone's does, which is not supported"));
  }
}
