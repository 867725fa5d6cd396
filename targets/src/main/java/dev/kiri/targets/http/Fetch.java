package dev.kiri.targets.http;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** Requests that go elsewhere than a catalog's API: to a sign-in service, or to storage. */
public final class Fetch {
  /**
   * Makes something of the last response, whatever its status. If it throws, the request is sent
   * again.
   */
  @FunctionalInterface
  public interface Reading<T> {
    T of(Response response) throws IOException;
  }

  private Fetch() {}

  /** Sends a sign-in request, and logs each attempt without its query. */
  public static <T> T signIn(Request request, HttpSettings settings, Reading<T> reading)
      throws IOException {
    OkHttpClient client = Clients.forHost(request.url(), settings)
        .newBuilder()
        .addInterceptor(attempt -> {
          Response response = attempt.proceed(attempt.request());
          settings
              .diagnostics()
              .log()
              .accept("%s %s -> %s"
                  .formatted(
                      request.method(), request.url().newBuilder().query(null), response.code()));
          return response;
        })
        .build();
    return thenHangUp(client, request, reading);
  }

  /**
   * Sends one request on a connection of its own, and logs nothing: the address may be a
   * credential.
   */
  public static <T> T once(Request request, HttpSettings settings, Reading<T> reading)
      throws IOException {
    return thenHangUp(Clients.forHost(request.url(), settings), request, reading);
  }

  private static <T> T thenHangUp(OkHttpClient client, Request request, Reading<T> reading)
      throws IOException {
    try {
      return with(client, request, reading);
    } finally {
      client.connectionPool().evictAll();
    }
  }

  /** Repeats the request while its failure may pass and patience lasts. */
  public static <T> T with(OkHttpClient client, Request request, Reading<T> reading)
      throws IOException {
    Backoff backoff = new Backoff();
    while (true) {
      try (Response response = client.newCall(request).execute()) {
        int status = response.code();
        if (!response.isSuccessful()) {
          JsonNode error = Errors.bodyOf(response);
          Errors.requireAdmitted(status, error);
          status = Errors.meaningOf(status, error);
        }
        boolean passing = status == 429 || status >= 500;
        if (!passing
            || !backoff.waitAfter(
                status == 429 ? Backoff.Setback.THROTTLED : Backoff.Setback.FAULT,
                Backoff.askedBy(response))) {
          return reading.of(response);
        }
      } catch (IOException failure) {
        if (!backoff.waitAfter(Backoff.setbackOf(failure), Duration.ZERO)) {
          throw failure;
        }
      }
    }
  }
}
