package dev.kiri.targets.iceberg;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.executor.live.TargetException;
import dev.kiri.targets.http.Credentials;
import dev.kiri.targets.http.Errors;
import dev.kiri.targets.http.Fetch;
import dev.kiri.targets.http.HttpSettings;
import dev.kiri.targets.http.ReplyFields;
import dev.kiri.targets.http.Urls;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import okhttp3.FormBody;
import okhttp3.HttpUrl;
import okhttp3.Request;
import okhttp3.Response;

/**
 * OAuth client credentials, traded for a token that is renewed before it ends, or when the server
 * refuses it.
 */
final class ClientCredentials implements Credentials {

  private final IcebergSettings.OauthClient client;
  private final HttpUrl url;
  private final HttpSettings settings;
  private Map<String, String> headers = Map.of();
  private Instant renewAt = Instant.MIN;

  ClientCredentials(IcebergSettings.OauthClient client, String host, HttpSettings settings) {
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
      return ReplyFields.JSON.readTree(response.body().byteStream());
    }
    JsonNode error = Errors.bodyOf(response);
    String reason = Stream.of("/error", "/error_description", "/error/message")
        .map(field -> error.at(field).asText(""))
        .filter(text -> !text.isEmpty())
        .map(text -> ": " + withoutSecret(text))
        .collect(joining());
    String advice = reason.contains("invalid_scope")
        ? "; the target's 'scope' is '%s', and Polaris, for one, takes only PRINCIPAL_ROLE:ALL or PRINCIPAL_ROLE:<role>"
            .formatted(client.scope())
        : "; check client_id, client_secret and scope";
    boolean refused = response.code() != 429 && response.code() < 500;
    throw failure("HTTP " + response.code() + reason + (refused ? advice : ""));
  }

  /** A server may quote the secret, also as the form carried it. */
  private String withoutSecret(String text) {
    String secret = client.secret().reveal();
    String sent = new FormBody.Builder().add("", secret).build().encodedValue(0);
    return Errors.line(text.replace(secret, "***"), List.of(sent, Urls.encode(secret)));
  }

  private TargetException failure(String cause) {
    return TargetException.noAccess("cannot sign in at %s: %s".formatted(url, cause));
  }
}
