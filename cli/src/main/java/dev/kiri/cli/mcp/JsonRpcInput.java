package dev.kiri.cli.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.NullNode;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The client's input, less the lines that are no JSON-RPC message, which are answered here. At such
 * a line, even a blank one, the SDK would stop reading for good.
 */
final class JsonRpcInput extends InputStream {
  private static final ObjectReader JSON =
      new ObjectMapper().reader(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
  private static final String REFUSAL =
      "{\"jsonrpc\":\"2.0\",\"id\":%s,\"error\":{\"code\":%s,\"message\":\"%s\"}}\n";

  /** The SDK writes answers on a thread of its own, and stops once it sees the input end. */
  private static final Duration TIME_TO_FLUSH = Duration.ofMillis(500);

  private final BufferedReader lines;
  private final OutputStream out;
  private final McpJsonMapper mapper;
  private final Consumer<String> warn;
  private final CountDownLatch ended = new CountDownLatch(1);
  private InputStream current = InputStream.nullInputStream();

  JsonRpcInput(InputStream in, OutputStream out, McpJsonMapper mapper, Consumer<String> warn) {
    this.out = out;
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
        LockSupport.parkNanos(TIME_TO_FLUSH.toNanos());
        ended.countDown();
        return false;
      }
      if (!line.isBlank() && admit(line)) {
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

  private boolean admit(String line) {
    JsonNode json;
    try {
      json = JSON.readTree(line);
    } catch (JsonProcessingException malformed) {
      refuse(NullNode.getInstance(), McpSchema.ErrorCodes.PARSE_ERROR, "Parse error");
      return false;
    }
    try {
      McpSchema.deserializeJsonRpcMessage(mapper, line);
      return true;
    } catch (IOException | RuntimeException invalid) {
      JsonNode id = json.path("id");
      refuse(
          id.isTextual() || id.isNumber() ? id : NullNode.getInstance(),
          McpSchema.ErrorCodes.INVALID_REQUEST,
          "Invalid Request");
      return false;
    }
  }

  private void refuse(JsonNode id, int code, String message) {
    warn.accept("refused a line of input that is no JSON-RPC message");
    // The SDK holds the same lock while it writes an answer.
    synchronized (out) {
      try {
        out.write(REFUSAL.formatted(id, code, message).getBytes(UTF_8));
        out.flush();
      } catch (IOException failure) {
        warn.accept("standard output cannot be written: " + failure.getMessage());
      }
    }
  }
}
