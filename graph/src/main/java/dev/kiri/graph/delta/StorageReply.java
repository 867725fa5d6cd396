package dev.kiri.graph.delta;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.kiri.executor.live.TargetException;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.Headers;
import okhttp3.Response;

/** A storage service's last word on a request. Its text may hold a credential, and is not shown. */
final class StorageReply {
  private static final Pattern CODE =
      Pattern.compile("(?:<Code>|\"code\"\\s*:\\s*\")([A-Za-z]{1,60})[<\"]");

  private final String request;
  private final int status;
  private final Headers headers;
  private final byte[] body;

  StorageReply(String request, Response response) throws IOException {
    this.request = request;
    this.status = response.code();
    this.headers = response.headers();
    this.body = response.body().bytes();
  }

  int status() {
    return status;
  }

  String header(String name) {
    return requireNonNullElse(headers.get(name), "");
  }

  byte[] orThrow() {
    if (status / 100 == 2) {
      return body;
    }
    Matcher code = CODE.matcher(new String(body, UTF_8));
    throw failure("gave " + status + (code.find() ? " " + code.group(1) : ""));
  }

  /** As the answer to a request for a range of a file. */
  Optional<byte[]> part(long offset) {
    if (status == 200 && offset > 0) {
      throw failure("ignored the range that was asked for");
    }
    return switch (status) {
      case 404 -> Optional.empty();
      case 416 -> Optional.of(new byte[0]);
      default -> Optional.of(orThrow());
    };
  }

  TargetException failure(String what) {
    return TargetException.failed(request + " " + what);
  }
}
