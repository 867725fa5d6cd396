package dev.kiri.contracts.config;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One target, with its variables expanded.
 *
 * @param host scheme, host, port and any base path, without a trailing slash; null only where the
 *     type can find it elsewhere
 * @param token null if absent or empty
 * @param settings as its type read them
 * @param exclude patterns over three-part names, where {@code *} stands for any text
 */
public record TargetConfig(
    String name,
    @Nullable String host,
    @Nullable Secret token,
    TargetSettings settings,
    Layout layout,
    List<String> exclude,
    Set<Aspect> manage,
    boolean inheritedTags,
    int concurrency,
    boolean allowHttp) {
  static final int DEFAULT_CONCURRENCY = 8;

  /** With everything else at its default. */
  public static TargetConfig of(
      String name, TargetType type, @Nullable String host, TargetSettings settings) {
    Layout layout = new Layout(type, name, null, null);
    Set<Aspect> all = EnumSet.allOf(Aspect.class);
    return new TargetConfig(
        name, host, null, settings, layout, List.of(), all, true, DEFAULT_CONCURRENCY, false);
  }

  public TargetType type() {
    return layout.platform();
  }
}
