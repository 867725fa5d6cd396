package dev.kiri.cli.io;

import dev.kiri.contracts.naming.Names;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/**
 * Standard output that reports a full disk, which a PrintWriter would swallow. A closed pipe, as
 * after {@code head}, is left for the PrintWriter to note.
 */
final class StandardOutput extends OutputStream {
  private final OutputStream stream = new FileOutputStream(FileDescriptor.out);

  @Override
  public void write(int oneByte) throws IOException {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      stream.write(bytes, offset, length);
    } catch (IOException failure) {
      if (Names.fold(String.valueOf(failure.getMessage())).contains("pipe")) {
        throw failure;
      }
      throw new UncheckedIOException("cannot write to standard output", failure);
    }
  }
}
