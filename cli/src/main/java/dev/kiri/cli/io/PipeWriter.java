package dev.kiri.cli.io;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;

/** Passes text on, and fails once its reader has gone, so that no more is made for nobody. */
final class PipeWriter extends Writer {
  /** Asking flushes, so it is done only this often. */
  private static final int CHARACTERS_BETWEEN_CHECKS = 64 * 1024;

  private final PrintWriter out;
  private int unchecked;

  PipeWriter(PrintWriter out) {
    this.out = out;
  }

  @Override
  public void write(char[] text, int offset, int length) throws IOException {
    out.write(text, offset, length);
    unchecked += length;
    if (unchecked >= CHARACTERS_BETWEEN_CHECKS) {
      flush();
    }
  }

  @Override
  public void flush() throws IOException {
    unchecked = 0;
    if (out.checkError()) {
      throw new IOException("the reader has gone");
    }
  }

  @Override
  public void close() throws IOException {
    flush();
  }
}
