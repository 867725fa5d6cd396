package dev.kiri.executor.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.kiri.executor.http.Backoff;
import dev.kiri.executor.http.Clients;
import dev.kiri.executor.http.HttpSettings;
import dev.kiri.planner.live.CatalogException;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/**
 * GET requests to one storage service. A query or an error's text may hold a credential, so neither
 * is shown.
 */
final class Downloads {
  /** The service's last word on a request. */
  static final class Reply {
    private static final Pattern CODE =
        Pattern.compile("(?:<Code>|\"code\"\\s*:\\s*\")([A-Za-z]{1,60})[<\"]");

    private final String request;
    private final int status;
    private final Headers headers;
    private final byte[] body;

    private Reply(String request, int status, Headers headers, byte[] body) {
      this.request = request;
      this.status = status;
      this.headers = headers;
      this.body = body;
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

    CatalogException failure(String what) {
      return new CatalogException(CatalogException.Reason.FAILED, request + " " + what);
    }
  }

  private static final Pattern HEADER_VALUE = Pattern.compile("[ -~]*");

  private final HttpSettings settings;
  private final Map<String, OkHttpClient> clientsByScheme = new HashMap<>();

  Downloads(HttpSettings settings) {
    this.settings = settings;
  }

  static Map<String, String> range(long offset, int length) {
    return Map.of("range", "bytes=" + offset + "-" + (offset + length - 1));
  }

  /** A file's address, with every character encoded that a signature expects to be. */
  static HttpUrl below(HttpUrl base, String path) {
    return base.newBuilder()
        .addEncodedPathSegments(AwsSignature.encode(path).replace("%2F", "/"))
        .build();
  }

  Reply get(HttpUrl url, Map<String, String> headers) {
    // The library's own complaint would quote the value.
    if (!headers.values().stream().allMatch(HEADER_VALUE.asMatchPredicate())) {
      throw new CatalogException(
          CatalogException.Reason.FAILED, "the catalog lent a malformed credential");
    }
    String shown = "GET " + url.newBuilder().query(null).build();
    Request request =
        new Request.Builder().url(url).headers(Headers.of(headers)).build();
    OkHttpClient client =
        clientsByScheme.computeIfAbsent(url.scheme(), scheme -> Clients.forScheme(url, settings));
    Backoff backoff = new Backoff();
    while (true) {
      try (Response response = client.newCall(request).execute()) {
        Reply reply = new Reply(
            shown, response.code(), response.headers(), response.body().bytes());
        boolean passing = reply.status() == 429 || reply.status() >= 500;
        if (!passing || !backoff.waitAfter(Backoff.Setback.FAULT, Duration.ZERO)) {
          return reply;
        }
      } catch (IOException failure) {
        if (!backoff.waitAfter(Backoff.Setback.UNREACHABLE, Duration.ZERO)) {
          throw new CatalogException(
              CatalogException.Reason.FAILED,
              "%s failed: %s".formatted(shown, failure.getClass().getSimpleName()));
        }
      }
    }
  }
}
