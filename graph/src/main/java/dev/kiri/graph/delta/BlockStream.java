package dev.kiri.graph.delta;

import io.delta.kernel.defaults.engine.fileio.SeekableInputStream;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;

/** Reads a file in blocks, since in cloud storage each read is a request. */
final class BlockStream extends SeekableInputStream {
  private static final int SMALLEST_BLOCK = 256 * 1024;
  private static final int LARGEST_BLOCK = 8 * 1024 * 1024;

  private final TableFiles files;
  private final String path;
  private byte[] block = new byte[0];
  private long blockStart;
  private long end = Long.MAX_VALUE;
  private long position;

  BlockStream(TableFiles files, String path) {
    this.files = files;
    this.path = path;
  }

  @Override
  public long getPos() {
    return position;
  }

  @Override
  public void seek(long wanted) {
    position = wanted;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (length == 0) {
      return 0;
    }
    if (position < end && (position < blockStart || position >= blockStart + block.length)) {
      int size = Math.min(Math.max(length, SMALLEST_BLOCK), LARGEST_BLOCK);
      block = files
          .read(path, position, size)
          .orElseThrow(() -> new FileNotFoundException(path + " is missing"));
      blockStart = position;
      if (block.length < size) {
        end = position + block.length;
      }
    }
    if (position >= end) {
      return -1;
    }
    int start = (int) (position - blockStart);
    int count = Math.min(length, block.length - start);
    System.arraycopy(block, start, into, offset, count);
    position += count;
    return count;
  }

  @Override
  public void readFully(byte[] into, int offset, int length) throws IOException {
    if (readNBytes(into, offset, length) < length) {
      throw new EOFException(path + " ends too soon");
    }
  }
}
