package dev.kiri.targets.iceberg;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.config.Host;
import dev.kiri.contracts.config.Secret;
import dev.kiri.contracts.config.TargetSettings;
import dev.kiri.contracts.config.TargetValues;
import org.jspecify.annotations.Nullable;

/**
 * What kiri.yml says of an Iceberg catalog.
 *
 * @param tenant the warehouse
 */
record IcebergSettings(@Nullable String tenant, @Nullable OauthClient client)
    implements TargetSettings {
  /** OAuth client credentials. Without a URL, the catalog itself gives tokens. */
  record OauthClient(
      String id, Secret secret, String scope, @Nullable String tokenUrl) {}

  static IcebergSettings read(TargetValues values) {
    String id = values.optional("client_id");
    Secret secret = values.secret("client_secret");
    String scope = requireNonNullElse(values.optional("scope"), "catalog");
    String url = values.optional("oauth_url");
    Host issuer = url == null ? null : Host.parse(url);
    if (url != null && (issuer == null || (issuer.exposed() && !values.allowsHttp()))) {
      values
          .target()
          .get("oauth_url")
          .error(
              "'oauth_url' is no URL, or would take the secret over plain HTTP",
              "write https://<name>/<path>, with no query");
    }
    if (values.environment() != null
        && ((id == null) != (secret == null)
            || (secret != null && values.optional("token") != null))) {
      values
          .target()
          .get("client_secret")
          .error(
              "the target's credentials are incomplete or doubled",
              "give either 'token', or both 'client_id' and 'client_secret'");
    }
    return new IcebergSettings(
        values.optional("warehouse"),
        id == null || secret == null ? null : new OauthClient(id, secret, scope, url));
  }

  @Override
  public boolean hasCredentials() {
    return client != null;
  }
}
