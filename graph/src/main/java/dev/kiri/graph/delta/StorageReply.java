package dev.kiri.graph.delta;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.executor.live.TargetException;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.Headers;
import okhttp3.Response;
import okio.ByteString;

/** A storage service's last word on a request. Its text may hold a credential, and is not shown. */
record StorageReply(String request, int status, Headers headers, ByteString body) {
  private static final Pattern CODE =
      Pattern.compile("(?:<Code>|\"code\"\\s*:\\s*\")([A-Za-z]{1,60})[<\"]");

  StorageReply(String request, Response response) throws IOException {
    this(request, response.code(), response.headers(), response.body().byteString());
  }

  String header(String name) {
    return requireNonNullElse(headers.get(name), "");
  }

  byte[] orThrow() {
    if (status / 100 == 2) {
      return body.toByteArray();
    }
    Matcher code = CODE.matcher(body.utf8());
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
