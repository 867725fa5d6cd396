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
 * @param query what follows the path in an address from a browser; else empty
 */
public record Host(String url, boolean exposed, String query) {
  // Not java.net.URI, which takes no underscore in a name, as container names often have.
  private static final Pattern URL = Pattern.compile(
      "(?:(?<scheme>https?)://)?(?<name>\\w[\\w.-]*|\\[[0-9a-f:.]+])(?::(?<port>\\d{1,5}))?"
          + "(?<path>/[\\w.~%/+=,:-]*)?(?<query>[?#]\\S*)?",
      Pattern.CASE_INSENSITIVE);
  private static final Pattern LOOPBACK =
      Pattern.compile("localhost|127(\\.(25[0-5]|2[0-4]\\d|1?\\d?\\d)){3}|\\[::1]");

  private static final int LAST_PORT = 65_535;

  /** Null unless the text is a URL with a scheme and no query. */
  public static @Nullable Host parse(String text) {
    return parse(text, false);
  }

  /**
   * Takes an address as a browser shows it: the scheme may be left out, and the path is dropped.
   */
  public static @Nullable Host parseFromBrowser(String text) {
    return parse(text, true);
  }

  private static @Nullable Host parse(String text, boolean fromBrowser) {
    Matcher url = URL.matcher(text);
    if (!url.matches()
        || (!fromBrowser && (url.group("scheme") == null || url.group("query") != null))) {
      return null;
    }
    String port = url.group("port");
    if (port != null && (Integer.parseInt(port) == 0 || Integer.parseInt(port) > LAST_PORT)) {
      return null;
    }
    String scheme = requireNonNullElse(url.group("scheme"), "https").toLowerCase(Locale.ROOT);
    String name = url.group("name").toLowerCase(Locale.ROOT);
    String path = fromBrowser ? "" : requireNonNullElse(url.group("path"), "");

    return new Host(
        scheme + "://" + name + (port == null ? "" : ":" + port) + path.replaceFirst("/+$", ""),
        scheme.equals("http") && !LOOPBACK.matcher(name).matches(),
        requireNonNullElse(url.group("query"), ""));
  }
}
