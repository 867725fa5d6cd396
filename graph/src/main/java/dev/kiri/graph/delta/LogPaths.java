package dev.kiri.graph.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kiri.targets.http.Urls;
import java.net.URLDecoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The paths in a log. They should be URIs, but writers leave colons, spaces and more unescaped. */
final class LogPaths {
  private static final Pattern PLAIN = Pattern.compile("[\\w./=-]*");
  private static final Pattern SCHEME_AND_HOST =
      Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]*:(//[^/]*)?(?=/)");
  private static final Pattern STRAY_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

  private LogPaths() {}

  /** A valid URI, the same for every spelling of one file, so that a removal finds its file. */
  static String canonical(String path) {
    if (PLAIN.matcher(path).matches()) {
      return path;
    }
    Matcher prefix = SCHEME_AND_HOST.matcher(path);
    int start = prefix.lookingAt() ? prefix.end() : 0;

    return path.substring(0, start)
        + Urls.encode(decode(path.substring(start))).replace("%2F", "/").replace("%3D", "=");
  }

  /** A plus, and a percent sign that starts no escape, stand for themselves. */
  static String decode(String path) {
    return URLDecoder.decode(
        STRAY_PERCENT.matcher(path).replaceAll("%25").replace("+", "%2B"), UTF_8);
  }
}
