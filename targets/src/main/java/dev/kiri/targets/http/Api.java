package dev.kiri.targets.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.kiri.contracts.UsageException;
import dev.kiri.executor.live.TargetException;
import dev.kiri.executor.work.Cancellation;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** One host's JSON API. Every request that goes through here must be safe to repeat. */
public final class Api implements AutoCloseable {
  private static final ObjectReader JSON =
      ReplyFields.JSON.reader(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
  private static final MediaType JSON_TYPE = MediaType.get("application/json");

  private record Attempt(int status, JsonNode body, Duration retryAfter) {}

  private final String host;
  private final Credentials credentials;
  private final HttpSettings settings;
  private final Throttle throttle;
  private final OkHttpClient client;

  public Api(String host, Credentials credentials, HttpSettings settings) {
    this.host = host;
    this.credentials = credentials;
    this.settings = settings;
    this.throttle = new Throttle(settings.concurrency());
    HttpUrl url = HttpUrl.parse(host);
    if (url == null) {
      throw new UsageException("the target's host is not a valid http or https address");
    }
    this.client = settings.clientFor(url);
  }

  public String host() {
    return host;
  }

  /** For throttling that a server reports inside a successful answer. */
  public void slowDown() {
    throttle.slowDown();
  }

  /** A server's text, fit to show. */
  public String quote(String text) {
    return Errors.line(text, credentials.headers().values());
  }

  public ApiResponse get(String path) {
    return send("GET", path, NullNode.getInstance());
  }

  /** For what is not worth a second attempt, or a failure. */
  public Optional<JsonNode> getIfAtHand(String path) {
    try {
      ApiResponse answer = new Exchange(
              new Request.Builder().url(host + path).build(), "GET " + path)
          .get()
          .ending()
          .get();
      return answer.succeeded() ? Optional.of(answer.body()) : Optional.empty();
    } catch (TargetException failure) {
      return Optional.empty();
    }
  }

  /** Who the token says that it was issued to; null if it does not. */
  public @Nullable String subject() {
    try {
      return TokenSubject.of(credentials.headers().getOrDefault("Authorization", ""));
    } catch (TargetException noToken) {
      return null;
    }
  }

  public ApiResponse send(String method, String path, JsonNode payload) {
    RequestBody body =
        payload.isNull() ? null : RequestBody.create(payload.toString().getBytes(UTF_8), JSON_TYPE);
    return Backoff.retry(new Exchange(
        new Request.Builder().url(host + path).method(method, body).build(), method + " " + path));
  }

  /** The attempts at one request. */
  private final class Exchange implements Supplier<Backoff.Outcome<ApiResponse, TargetException>> {
    private final Request request;
    private final String shown;
    private boolean lost;
    private boolean renewed;

    Exchange(Request request, String shown) {
      this.request = request;
      this.shown = shown;
    }

    @Override
    public Backoff.Outcome<ApiResponse, TargetException> get() {
      boolean reads = request.method().equals("GET");
      Map<String, String> headers = credentials.headers();
      Attempt attempt;
      try {
        attempt = attempt(request
            .newBuilder()
            .headers(Headers.of(headers))
            .header("Accept", "application/json, application/scim+json")
            .header("User-Agent", "kiri")
            .build());
      } catch (IOException failure) {
        Backoff.Setback setback = Backoff.setbackOf(failure);
        String cause = Errors.line(Errors.causeOf(failure), headers.values());
        settings.diagnostics().log().accept(shown + " -> " + cause);
        lost |= !reads && setback.mayHaveArrived();
        return Backoff.Outcome.failed(
            setback,
            setback.mayHaveArrived()
                ? TargetException.failed("%s to %s failed: %s".formatted(shown, host, cause))
                : TargetException.noAccess("cannot reach %s: %s".formatted(host, cause)));
      }
      settings.diagnostics().log().accept(shown + " -> " + attempt.status());
      int status = Errors.meaningOf(attempt.status(), attempt.body());
      if (status / 100 == 2) {
        return Backoff.Outcome.of(new ApiResponse(status, attempt.body(), "", shown, lost));
      }
      if (status == 401 && !renewed && credentials.renew(headers)) {
        renewed = true;
        return get();
      }
      if (status == 429) {
        throttle.slowDown();
      }
      // A write's 500 is usually a value that the server cannot store, and would only come again.
      boolean passing =
          status == 429 || (status >= 502 && status <= 504) || (status == 500 && reads);
      ApiResponse refusal = new ApiResponse(
          status,
          MissingNode.getInstance(),
          Errors.code(attempt.body()),
          Errors.describe(host, shown, attempt.status(), attempt.body(), headers.values()),
          lost && !passing);
      lost |= !reads && attempt.status() >= 500;
      return new Backoff.Outcome<>(
          passing ? Backoff.setbackOf(status) : null, attempt.retryAfter(), () -> refusal);
    }
  }

  private Attempt attempt(Request request) throws IOException {
    try {
      throttle.enter();
    } catch (InterruptedException interrupted) {
      throw Cancellation.interruption();
    }
    try (Response response = client.newCall(request).execute()) {
      if (!response.isSuccessful()) {
        return new Attempt(
            response.code(), Errors.admittedBodyOf(response), Backoff.askedBy(response));
      }
      JsonNode body = JSON.readTree(response.body().byteStream());
      if (!body.isObject() && request.method().equals("GET")) {
        throw new IOException("the answer is not a JSON object");
      }
      return new Attempt(response.code(), body, Duration.ZERO);
    } finally {
      throttle.leave();
    }
  }

  @Override
  public void close() {
    client.dispatcher().cancelAll();
    client.connectionPool().evictAll();
  }
}
