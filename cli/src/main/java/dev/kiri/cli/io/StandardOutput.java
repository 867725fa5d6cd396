package dev.kiri.cli.io;

import dev.kiri.contracts.naming.Names;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/**
 * Standard output that reports a full disk, which a PrintWriter would swallow, and lets a reader
 * such as {@code head} stop early.
 */
final class StandardOutput extends OutputStream {
  private final OutputStream stream = new FileOutputStream(FileDescriptor.out);
  private boolean abandoned;

  @Override
  public void write(int oneByte) {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    try {
      if (!abandoned) {
        stream.write(bytes, offset, length);
      }
    } catch (IOException failure) {
      abandoned = true;
      if (!Names.fold(String.valueOf(failure.getMessage())).contains("pipe")) {
        throw new UncheckedIOException("cannot write to standard output", failure);
      }
    }
  }
}
