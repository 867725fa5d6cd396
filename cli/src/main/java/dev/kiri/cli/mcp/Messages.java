package dev.kiri.cli.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The client's input, less the lines that are no JSON-RPC message. At such a line, even a blank
 * one, the SDK would stop reading for good.
 */
final class Messages extends InputStream {
  private final BufferedReader lines;
  private final McpJsonMapper mapper;
  private final Consumer<String> warn;
  private final CountDownLatch ended = new CountDownLatch(1);
  private InputStream current = InputStream.nullInputStream();

  Messages(InputStream in, McpJsonMapper mapper, Consumer<String> warn) {
    this.lines = new BufferedReader(new InputStreamReader(in, UTF_8));
    this.mapper = mapper;
    this.warn = warn;
  }

  void awaitEnd() throws InterruptedException {
    ended.await();
  }

  @Override
  public int read() throws IOException {
    return hasMore() ? current.read() : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    return hasMore() ? current.read(into, offset, length) : -1;
  }

  private boolean hasMore() throws IOException {
    while (current.available() == 0) {
      String line = nextLine();
      if (line == null) {
        ended.countDown();
        return false;
      }
      if (!line.isBlank() && isMessage(line)) {
        current = new ByteArrayInputStream((line + "\n").getBytes(UTF_8));
      }
    }
    return true;
  }

  private @Nullable String nextLine() {
    try {
      return lines.readLine();
    } catch (IOException failure) {
      warn.accept("standard input cannot be read: " + failure.getMessage());
      return null;
    }
  }

  private boolean isMessage(String line) {
    try {
      McpSchema.deserializeJsonRpcMessage(mapper, line);
      return true;
    } catch (IOException | RuntimeException malformed) {
      warn.accept("ignored a line of input that is no JSON-RPC message");
      return false;
    }
  }
}
