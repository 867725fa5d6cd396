package dev.kiri.graph.delta;

import dev.kiri.contracts.FileErrors;
import dev.kiri.contracts.UsageException;
import dev.kiri.executor.live.TargetException;
import java.io.File;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A table on this machine. */
record LocalFiles(Path root) implements TableFiles {
  private static final Pattern OWN_MACHINE =
      Pattern.compile("(?s)(?://(?:localhost)?)?+(/(?!/).*)");

  /** From what follows {@code file:} in a location. */
  static LocalFiles at(String address) {
    Matcher path = OWN_MACHINE.matcher(address);
    if (!path.matches()) {
      throw new UsageException(
          "the location file:%s is no absolute path on this machine".formatted(address));
    }
    // Catalogs hold such URLs both with and without percent-encoding.
    File decoded = new File(LogPaths.decode(path.group(1)));
    File literal = new File(path.group(1));
    return new LocalFiles(
        (!decoded.exists() && literal.exists() ? literal : decoded).toPath().normalize());
  }

  @Override
  public String location() {
    return "file:" + root;
  }

  @Override
  public List<Entry> list(String folder, String after) {
    try (Stream<Path> files = Files.list(root.resolve(folder))) {
      List<Entry> entries = new ArrayList<>();
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        entries.add(new Entry(
            String.valueOf(file.getFileName()),
            Files.size(file),
            Files.getLastModifiedTime(file).toMillis()));
      }
      return entries;
    } catch (IOException failure) {
      if (Files.notExists(root.resolve(folder))) {
        return List.of();
      }
      throw unreadable(folder, failure);
    }
  }

  @Override
  public Optional<byte[]> read(String path, long offset, int length) {
    try (FileChannel file = FileChannel.open(root.resolve(path))) {
      return Optional.of(Channels.newInputStream(file.position(offset)).readNBytes(length));
    } catch (NoSuchFileException absent) {
      return Optional.empty();
    } catch (IOException failure) {
      throw unreadable(path, failure);
    }
  }

  private TargetException unreadable(String path, IOException failure) {
    return TargetException.failed(
        "cannot read %s: %s".formatted(root.resolve(path), FileErrors.describe(failure)));
  }
}
