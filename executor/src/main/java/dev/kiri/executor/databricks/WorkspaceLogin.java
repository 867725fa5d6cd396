package dev.kiri.executor.databricks;

import static java.util.Objects.requireNonNullElse;

import com.databricks.sdk.core.DatabricksConfig;
import com.databricks.sdk.core.DatabricksException;
import com.databricks.sdk.core.PatCredentialsProvider;
import com.databricks.sdk.core.http.HttpClient;
import com.databricks.sdk.core.utils.Environment;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.config.Host;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.executor.http.Credentials;
import dev.kiri.executor.http.Errors;
import dev.kiri.executor.http.HttpSettings;
import dev.kiri.planner.live.CatalogException;
import java.io.File;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A workspace's address and credentials, found by the Databricks SDK as the Databricks CLI finds
 * them.
 */
final class WorkspaceLogin implements Credentials {
  private static final String HOST_VARIABLE = "DATABRICKS_HOST";

  /** Lets the SDK read its settings before any host has been vetted. */
  private static final HttpClient OFFLINE = request -> {
    throw new IOException("offline");
  };

  private final TargetConfig target;
  private final Map<String, String> environment;
  private final HttpClient transport;
  private final DatabricksConfig settings;
  private final String host;
  private @Nullable DatabricksConfig session;

  /**
   * Sends no request. Throws {@link UsageException} if credentials could reach a host that they do
   * not belong to.
   */
  WorkspaceLogin(TargetConfig target, Map<String, String> environment, HttpClient transport) {
    this.target = target;
    this.environment = environment;
    this.transport = transport;
    if (System.getenv("PATH") == null) {
      throw new UsageException(
          "the Databricks SDK cannot look for credentials without PATH; set it");
    }
    try {
      settings = resolve(OFFLINE);
      host = vettedHost();
    } catch (DatabricksException | IllegalArgumentException failure) {
      throw new UsageException("the Databricks settings of target '%s' cannot be used: %s"
          .formatted(target.name(), withoutSecrets(failure, Stream.empty())));
    }
  }

  static WorkspaceLogin of(
      TargetConfig target, Map<String, String> environment, HttpSettings settings) {
    return new WorkspaceLogin(target, environment, new SdkTransport(target.allowHttp(), settings));
  }

  String host() {
    return host;
  }

  @Nullable
  String warehouseId() {
    String id = requireNonNullElse(
            target.warehouseId(), environment.getOrDefault("DATABRICKS_WAREHOUSE_ID", ""))
        .strip();
    return id.isEmpty() ? null : id;
  }

  @Override
  public synchronized Map<String, String> headers() {
    try {
      if (session == null) {
        // A plain token needs none of the discovery requests that the SDK's chain would make.
        boolean plainToken = settings.getToken() != null
            && "pat".equals(requireNonNullElse(settings.getAuthType(), "pat"));
        session = plainToken
            ? settings.setCredentialsProvider(new PatCredentialsProvider())
            : resolve(transport);
      }
      Map<String, String> headers = session.authenticate();
      if (headers.values().stream().anyMatch(value -> !value.matches("[ -~]*"))) {
        throw new DatabricksException(
            "the token holds a character that an HTTP header cannot carry");
      }
      if (settings.getWorkspaceId() != null) {
        headers.put("X-Databricks-Workspace-Id", settings.getWorkspaceId());
      }
      return headers;
    } catch (RuntimeException failure) {
      throw new CatalogException(
          CatalogException.Reason.NO_ACCESS,
          "cannot sign in to %s: %s"
              .formatted(
                  host,
                  withoutSecrets(
                      failure,
                      Stream.of(
                          settings.getToken(),
                          settings.getClientSecret(),
                          settings.getAzureClientSecret(),
                          settings.getPassword()))));
    }
  }

  /** The SDK refreshes a token before its time is up, but the workspace may end it sooner. */
  @Override
  public synchronized boolean renew(Map<String, String> refused) {
    if (headers().equals(refused)) {
      session = null;
    }
    return !headers().equals(refused);
  }

  private DatabricksConfig resolve(HttpClient client) {
    DatabricksConfig config = new Config(environment)
        .setHttpClient(client)
        .setHost(target.host())
        .setProfile(target.profile());
    return config
        .setToken(target.token() == null ? null : target.token().reveal())
        .resolve();
  }

  private String vettedHost() {
    if (settings.getHost() == null) {
      throw new UsageException("target '%s' has no workspace; set its 'host' or 'profile', or %s"
          .formatted(target.name(), HOST_VARIABLE));
    }
    Host chosen = parse(settings.getHost());
    requireSame(chosen, environment.get(HOST_VARIABLE), HOST_VARIABLE);
    if (settings.getProfile() != null) {
      Map<String, String> filesOnly = new HashMap<>(environment);
      filesOnly.keySet().retainAll(Set.of("HOME", "DATABRICKS_CONFIG_FILE"));
      requireSame(
          chosen,
          new Config(filesOnly)
              .setHttpClient(OFFLINE)
              .setProfile(settings.getProfile())
              .setAuthType("pat")
              .resolve()
              .getHost(),
          "the profile '" + settings.getProfile() + "'");
    }
    if (chosen.exposed() && !target.allowHttp()) {
      throw new UsageException(
          "credentials would go to %s over plain HTTP; use https://, or set 'allow_http: true' on the target"
              .formatted(chosen.url()));
    }
    return chosen.url();
  }

  private void requireSame(Host chosen, @Nullable String other, String origin) {
    if (other != null && !other.isBlank() && !parse(other).url().equals(chosen.url())) {
      throw new UsageException(
          "target '%s' is at %s, but %s is for %s; credentials go only to the host they belong to"
              .formatted(target.name(), chosen.url(), origin, parse(other).url()));
    }
  }

  private static Host parse(String text) {
    Host host = Host.parse(text.strip(), TargetConfig.Type.DATABRICKS);
    if (host == null) {
      throw new UsageException(
          "the host in %s or the Databricks profile is not the URL of a workspace"
              .formatted(HOST_VARIABLE));
    }
    return host;
  }

  /** The SDK appends its whole configuration to a message, and does not mask every secret in it. */
  private String withoutSecrets(RuntimeException failure, Stream<@Nullable String> secrets) {
    Stream<String> fromEnvironment = environment.entrySet().stream()
        .filter(variable -> variable.getKey().matches(".*(TOKEN|SECRET|PASSWORD)"))
        .map(Map.Entry::getValue);
    String message = requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName())
        .split("\\. Config: ", 2)[0];
    if (message.contains("cannot configure default credentials")) {
      return "no credentials were found; set DATABRICKS_TOKEN, or DATABRICKS_CLIENT_ID and DATABRICKS_CLIENT_SECRET, or name a 'profile' on the target";
    }
    return Errors.line(
        message,
        Stream.concat(secrets.flatMap(Stream::ofNullable), fromEnvironment)
            .map(String::strip)
            .toList());
  }

  /** Reads the run's environment in place of the process's. */
  private static final class Config extends DatabricksConfig {
    private final Environment environment;

    Config(Map<String, String> variables) {
      Map<String, String> stripped = new HashMap<>(variables);
      stripped.replaceAll((name, value) -> value.strip());
      environment = new Environment(
          stripped,
          variables.getOrDefault("PATH", "").split(File.pathSeparator),
          System.getProperty("os.name"));
    }

    @Override
    public Environment getEnv() {
      return environment;
    }
  }
}
