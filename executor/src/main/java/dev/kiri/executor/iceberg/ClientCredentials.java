package dev.kiri.executor.iceberg;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.executor.http.Bodies;
import dev.kiri.executor.http.Credentials;
import dev.kiri.executor.http.Errors;
import dev.kiri.executor.http.Fetch;
import dev.kiri.executor.http.HttpSettings;
import dev.kiri.planner.live.CatalogException;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import okhttp3.FormBody;
import okhttp3.HttpUrl;
import okhttp3.Request;
import okhttp3.Response;

/**
 * OAuth client credentials, traded for a token that is renewed before it ends, or when the server
 * refuses it.
 */
final class ClientCredentials implements Credentials {

  private final TargetConfig.OauthClient client;
  private final HttpUrl url;
  private final HttpSettings settings;
  private Map<String, String> headers = Map.of();
  private Instant renewAt = Instant.MIN;

  ClientCredentials(TargetConfig.OauthClient client, String host, HttpSettings settings) {
    this.client = client;
    this.url = HttpUrl.get(requireNonNullElse(client.tokenUrl(), host + "/v1/oauth/tokens"));
    this.settings = settings;
  }

  @Override
  public synchronized Map<String, String> headers() {
    if (Instant.now().isAfter(renewAt)) {
      JsonNode answer = requestToken();
      String token = answer.path("access_token").asText("");
      if (!token.matches("[!-~]+")) {
        throw failure("the answer holds no usable token");
      }
      headers = Map.of("Authorization", "Bearer " + token);
      renewAt = Instant.now().plusSeconds(answer.path("expires_in").asInt(3600) * 9L / 10);
    }
    return headers;
  }

  @Override
  public synchronized boolean renew(Map<String, String> refused) {
    if (headers.equals(refused)) {
      renewAt = Instant.MIN;
    }
    return !headers().equals(refused);
  }

  private JsonNode requestToken() {
    Request request = new Request.Builder()
        .url(url)
        .post(new FormBody.Builder()
            .add("grant_type", "client_credentials")
            .add("client_id", client.id())
            .add("client_secret", client.secret().reveal())
            .add("scope", client.scope())
            .build())
        .build();
    try {
      return Fetch.signIn(request, settings, this::readAnswer);
    } catch (IOException unanswered) {
      throw failure(Errors.causeOf(unanswered));
    }
  }

  private JsonNode readAnswer(Response response) throws IOException {

    if (response.isSuccessful()) {
      return Bodies.JSON.readTree(response.body().byteStream());
    }
    boolean refused = response.code() != 429 && response.code() < 500;
    throw failure(
        "HTTP " + response.code() + (refused ? "; check client_id, client_secret and scope" : ""));
  }

  private CatalogException failure(String cause) {
    return new CatalogException(
        CatalogException.Reason.NO_ACCESS, "cannot sign in at %s: %s".formatted(url, cause));
  }
}
