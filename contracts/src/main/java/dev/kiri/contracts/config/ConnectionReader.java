package dev.kiri.contracts.config;

import static dev.kiri.contracts.yaml.Problems.quote;
import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.yaml.Field;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads where a target is and how to sign in to it. No message repeats a host or a secret. */
final class ConnectionReader {
  private static final Pattern ONLY_A_REFERENCE =
      Pattern.compile("\\$\\{[A-Za-z_]\\w*(:-(\\$\\{[A-Za-z_]\\w*(:-)?})?)?}");

  private static final Pattern HEADER_TEXT = Pattern.compile("[ -~]*");

  /** The parts of {@link TargetConfig} that only a connection needs. */
  record Connection(
      @Nullable String host,
      @Nullable String workspaceId,
      @Nullable Secret token,
      @Nullable String profile,
      @Nullable String warehouseId,
      TargetConfig.@Nullable Iceberg iceberg,
      boolean allowHttp) {}

  private final TargetValues values;
  private final Field target;
  private final TargetConfig.@Nullable Type type;

  /** The type is null if the target names none that is known. */
  ConnectionReader(TargetValues values, TargetConfig.@Nullable Type type) {
    this.values = values;
    this.target = values.target();
    this.type = type;
  }

  Connection read() {
    Host host = host();
    Secret token = secret("token");
    boolean allowHttp = values.flag("allow_http", false);
    TargetConfig.Iceberg iceberg = iceberg(token, allowHttp);
    boolean sendsCredentials =
        token != null || iceberg.client() != null || type == TargetConfig.Type.DATABRICKS;
    if (values.environment() != null
        && host != null
        && host.exposed()
        && sendsCredentials
        && !allowHttp) {
      target
          .get("host")
          .error(
              "credentials would go to this host over plain HTTP",
              "use https://, or set 'allow_http: true' if the network is trusted");
    }
    return new Connection(
        host == null ? null : host.url(),
        host == null ? null : host.workspaceId(),
        token,
        values.optional(only(TargetConfig.Type.DATABRICKS, "profile")),
        values.optional(only(TargetConfig.Type.DATABRICKS, "warehouse_id")),
        type == TargetConfig.Type.ICEBERG ? iceberg : null,
        allowHttp);
  }

  private @Nullable Host host() {
    Field field = target.get("host");
    String text = values.value(field);
    if ((field.text() + text).contains("@")) {
      field.error(
          "'host' holds a user name or password",
          "remove it, and pass the credential as 'token: ${VARIABLE}'");
      return null;
    }
    boolean absent = field.text() == null || "".equals(text);
    if (absent && type != null && type != TargetConfig.Type.DATABRICKS) {
      field.error(
          "target " + quote(target.name()) + " has no 'host'",
          "give the server's URL, such as http://127.0.0.1:8080");
    }
    if (absent || text == null || type == null) {
      return null;
    }
    Host host = Host.parse(text, type);
    if (host == null) {
      field.error(
          "'host' is not the URL of a server",
          "write https://<name>[:<port>] or http://<name>[:<port>], with no query");
    }
    return host;
  }

  private TargetConfig.Iceberg iceberg(@Nullable Secret token, boolean allowHttp) {
    Function<String, Field> own = key -> only(TargetConfig.Type.ICEBERG, key);
    String id = values.optional(own.apply("client_id"));
    Field secretField = own.apply("client_secret");
    Secret secret = secret("client_secret");
    String scope = requireNonNullElse(values.optional(own.apply("scope")), "catalog");
    Field urlField = own.apply("oauth_url");
    String url = values.optional(urlField);
    Host issuer = url == null ? null : Host.parse(url, TargetConfig.Type.ICEBERG);
    if (url != null && (issuer == null || (issuer.exposed() && !allowHttp))) {
      urlField.error(
          "'oauth_url' is no URL, or would take the secret over plain HTTP",
          "write https://<name>/<path>, with no query");
    }
    if (values.environment() != null
        && ((id == null) != (secret == null) || (secret != null && token != null))) {
      secretField.error(
          "the target's credentials are incomplete or doubled",
          "give either 'token', or both 'client_id' and 'client_secret'");
    }
    return new TargetConfig.Iceberg(
        values.optional(own.apply("warehouse")),
        id == null || secret == null ? null : new TargetConfig.OauthClient(id, secret, scope, url));
  }

  private @Nullable Secret secret(String key) {
    Field field = target.get(key);
    String written = field.text();
    if (written != null && !ONLY_A_REFERENCE.matcher(written).matches()) {
      field.error(
          quote(key) + " holds a literal secret, where only a reference to a variable may stand",
          "write '" + key + ": ${VARIABLE}', and revoke the secret if it was ever committed");
      return null;
    }
    String token = values.optional(field);
    if (token != null && !HEADER_TEXT.matcher(token).matches()) {
      field.error(
          "the token holds a character that an HTTP header cannot carry",
          "set the variable to the token alone, on one line");
    }
    return token == null ? null : new Secret(token);
  }

  private Field only(TargetConfig.Type owner, String key) {
    Field field = target.get(key);
    if (field.isPresent() && type != null && type != owner) {
      field.error(
          quote(key) + " applies only to a target of type " + owner.label(),
          key.equals("warehouse") && type == TargetConfig.Type.DATABRICKS
              ? "did you mean 'warehouse_id'?"
              : "remove it");
    }
    return field;
  }
}
