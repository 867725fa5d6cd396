package dev.kiri.targets.http;

import java.io.IOException;
import java.util.function.Consumer;
import okhttp3.HttpUrl;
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
    Consumer<String> log = settings.diagnostics().log();
    OkHttpClient client = settings
        .clientFor(request.url())
        .newBuilder()
        .addInterceptor(attempt -> {
          Response response = attempt.proceed(attempt.request());
          HttpUrl shown = request.url().newBuilder().query(null).build();
          log.accept("%s %s -> %s".formatted(request.method(), shown, response.code()));
          return response;
        })
        .build();
    return once(client, request, reading);
  }

  /** Sends one request and hangs up. It logs nothing, since the address may be a credential. */
  public static <T> T once(OkHttpClient client, Request request, Reading<T> reading)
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
    return Backoff.<T, IOException>retry(() -> {
      try (Response response = client.newCall(request).execute()) {
        Backoff.Setback setback = response.isSuccessful()
            ? null
            : Backoff.setbackOf(Errors.meaningOf(response.code(), Errors.admittedBodyOf(response)));
        if (setback == null) {
          return Backoff.Outcome.of(reading.of(response));
        }
        Response kept =
            response.newBuilder().body(response.peekBody(Errors.LONGEST_BODY)).build();
        return new Backoff.Outcome<>(setback, Backoff.askedBy(response), () -> reading.of(kept));
      } catch (IOException failure) {
        return Backoff.Outcome.failed(Backoff.setbackOf(failure), failure);
      }
    });
  }
}
