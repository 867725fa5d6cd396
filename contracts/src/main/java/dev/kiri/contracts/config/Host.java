package dev.kiri.contracts.config;

import static java.util.Objects.requireNonNullElse;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The address of a catalog.
 *
 * @param url scheme, host, port and any base path, without a trailing slash
 * @param exposed true for plain HTTP to anywhere but this machine
 * @param workspaceId from the query of a Databricks address, where one host serves many workspaces
 */
public record Host(String url, boolean exposed, @Nullable String workspaceId) {
  // Not java.net.URI, which takes no underscore in a name, as container names often have.
  private static final Pattern URL = Pattern.compile(
      "(?:(?<scheme>https?)://)?(?<name>\\w[\\w.-]*|\\[[0-9a-f:.]+])(?::(?<port>\\d{1,5}))?"
          + "(?<path>/[\\w.~%/+=,:-]*)?(?<query>[?#]\\S*)?",
      Pattern.CASE_INSENSITIVE);
  private static final Pattern LOOPBACK =
      Pattern.compile("localhost|127(\\.(25[0-5]|2[0-4]\\d|1?\\d?\\d)){3}|\\[::1]");
  private static final Pattern API_SUFFIX = Pattern.compile("(/api/2\\.1/unity-catalog)?/*$");
  private static final Pattern WORKSPACE_ID = Pattern.compile("[?&](?:o|w|workspace_id)=([\\w-]+)");
  private static final int LAST_PORT = 65_535;

  /** Null if the text is no such address. A workspace may be given as a browser shows it. */
  public static @Nullable Host parse(String text, TargetConfig.Type type) {
    boolean workspace = type == TargetConfig.Type.DATABRICKS;
    Matcher url = URL.matcher(text);
    if (!url.matches()
        || (!workspace && (url.group("scheme") == null || url.group("query") != null))) {
      return null;
    }
    String port = url.group("port");
    if (port != null && (Integer.parseInt(port) == 0 || Integer.parseInt(port) > LAST_PORT)) {
      return null;
    }
    String scheme = requireNonNullElse(url.group("scheme"), "https").toLowerCase(Locale.ROOT);
    String name = url.group("name").toLowerCase(Locale.ROOT);
    String path = workspace ? "" : requireNonNullElse(url.group("path"), "");
    Matcher id = WORKSPACE_ID.matcher(requireNonNullElse(url.group("query"), ""));
    return new Host(
        scheme + "://" + name + (port == null ? "" : ":" + port)
            + API_SUFFIX.matcher(path).replaceFirst(""),
        scheme.equals("http") && !LOOPBACK.matcher(name).matches(),
        id.find() ? id.group(1) : null);
  }
}
