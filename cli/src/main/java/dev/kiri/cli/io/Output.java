package dev.kiri.cli.io;

import dev.kiri.contracts.UsageException;
import dev.kiri.executor.work.AtomicFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where a command's data goes. */
public final class Output {

  private Output() {}

  /** To the file or, without one, to standard output for as long as that is read. */
  public static void write(Console console, @Nullable Path file, AtomicFiles.Content content) {
    if (file != null) {
      AtomicFiles.write(file, content);
      return;
    }
    try (Writer out = new PipeWriter(console.out())) {
      content.writeTo(out);
    } catch (IOException failure) {
      if (!console.out().checkError()) {
        throw new UncheckedIOException("cannot write to standard output", failure);
      }
    }
  }

  /** Refuses a file that could not be written, before any work depends on it. */
  public static void requireWritable(Path file) {
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(file)) {
      throw new UsageException("cannot write %s: it is a folder".formatted(file));
    }
    if (!Files.isDirectory(folder)) {
      throw new UsageException("cannot write %s: its folder does not exist".formatted(file));
    }
    if (!Files.isWritable(Files.exists(file) ? file : folder)) {
      throw new UsageException("cannot write %s: permission denied".formatted(file));
    }
  }
}
