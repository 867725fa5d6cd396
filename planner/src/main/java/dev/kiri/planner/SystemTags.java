package dev.kiri.planner;

import java.util.List;

/** Tells the tags that a platform sets by itself from those that people set. */
public record SystemTags(List<String> prefixes) {
  public static final SystemTags DEFAULT =
      new SystemTags(List.of("system.", "class.", "ai.", "sap."));

  public boolean cover(String key) {
    return prefixes.stream().anyMatch(key::startsWith);
  }
}
