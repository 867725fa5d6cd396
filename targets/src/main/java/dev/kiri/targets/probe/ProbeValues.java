package dev.kiri.targets.probe;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.Urns;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.LiveState;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a probe writes. Each value shows that it is a probe's and what it replaced, so that the next
 * probe can clean up after one that was killed.
 */
public final class ProbeValues {
  /** No project can have this mark, since it has no {@code @}. */
  public static final String MARK = "kiri-probe";

  public static final String TAG = "kiri_probe";

  /** The one column of the made-up source that lineage starts from. */
  static final String SOURCE_COLUMN = "probe";

  private static final String COMMENT_MARKER = "[kiri probe]";
  private static final Pattern COMMENT_SUFFIX =
      Pattern.compile("(?s) ?" + Pattern.quote(COMMENT_MARKER) + ".*");

  private ProbeValues() {}

  /** Each table has its own, so that probes of two tables do not meet. */
  public static String sourceOf(ObjectId table) {
    return Urns.of("source", TAG + "_" + Integer.toHexString(table.toString().hashCode()));
  }

  static boolean isAProjects(LiveState table) {
    return table.mark() != null && !MARK.equals(table.mark());
  }

  static String comment(@Nullable String original, String text) {
    return (original == null ? "" : original + " ") + COMMENT_MARKER + " " + text;
  }

  /** A comment or tag as it was before any probe; null if there was none. */
  static @Nullable String original(Key key, String value) {
    if (key.isTag()) {
      return key.name().equals(TAG) ? null : value;
    }
    String comment = COMMENT_SUFFIX.matcher(value).replaceFirst("");
    return comment.isEmpty() ? null : comment;
  }
}
