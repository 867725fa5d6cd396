package dev.kiri.targets.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;

/** Puts users' text into URLs. */
public final class Urls {
  private Urls() {}

  /** The text as one path segment or query value. */
  public static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  public static String withQuery(String path, String name, String value) {
    return path + (path.contains("?") ? "&" : "?") + name + "=" + encode(value);
  }
}
