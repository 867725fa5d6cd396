package dev.kiri.graph.neo4j;

import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.config.Host;
import dev.kiri.contracts.config.Secret;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where Neo4j is and how to log in.
 *
 * @param password null for a server that asks for none
 * @param database null for the user's home database
 */
public record Neo4jSettings(
    URI uri,
    String username,
    @Nullable Secret password,
    @Nullable String database) {
  private static final Pattern SCHEME = Pattern.compile("(bolt|neo4j)(\\+s|\\+ssc)?");

  /** Refuses to send a password unencrypted to another machine, unless that is allowed. */
  public static Neo4jSettings from(Map<String, String> environment, boolean allowUnencrypted) {
    URI uri = parse(environment.getOrDefault("NEO4J_URI", "").strip());
    String username = environment.getOrDefault("NEO4J_USERNAME", "").strip();
    String password = environment.getOrDefault("NEO4J_PASSWORD", "");
    String database = environment.getOrDefault("NEO4J_DATABASE", "").strip();
    if (password.isEmpty() && !username.isEmpty()) {
      throw new UsageException("NEO4J_USERNAME is set but NEO4J_PASSWORD is not");
    }
    if (!password.isEmpty() && !uri.getScheme().contains("+") && !allowUnencrypted) {
      requireLoopback(uri);
      // With routing, the server could name another machine, which would get the password too.
      uri = URI.create("bolt://" + uri.getRawAuthority());
    }
    return new Neo4jSettings(
        uri,
        username.isEmpty() ? "neo4j" : username,
        password.isEmpty() ? null : new Secret(password),
        database.isEmpty() ? null : database);
  }

  /** Scheme, host and port. */
  public String address() {
    return uri.getScheme() + "://" + uri.getRawAuthority();
  }

  /** No message quotes the text, which may hold a password. */
  private static URI parse(String text) {
    if (text.isEmpty()) {
      throw new UsageException(
          "NEO4J_URI is not set; set it to an address such as neo4j+s://graph.example.com");
    }
    if (text.contains("@")) {
      throw new UsageException(
          "NEO4J_URI must not hold credentials; use NEO4J_USERNAME and NEO4J_PASSWORD");
    }
    try {
      URI uri = new URI(text);
      if (uri.getHost() != null
          && uri.getPort() <= 65_535
          && SCHEME.matcher(String.valueOf(uri.getScheme())).matches()) {
        return uri;
      }
    } catch (URISyntaxException malformed) {
      throw notAnAddress();
    }
    throw notAnAddress();
  }

  private static UsageException notAnAddress() {
    return new UsageException("NEO4J_URI is not a Bolt address, such as"
        + " neo4j+s://graph.example.com or bolt://localhost:7687");
  }

  private static void requireLoopback(URI uri) {
    Host host = Host.parse("http://" + uri.getHost());
    if (host == null || host.exposed()) {
      throw new UsageException(
          "the password would go to %s unencrypted; use %s+s:// in NEO4J_URI, or pass --allow-unencrypted"
              .formatted(uri.getHost(), uri.getScheme()));
    }
  }
}
