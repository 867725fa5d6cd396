package dev.kiri.contracts.editing;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The difference between two versions of a file, as {@code git apply} takes it. */
public final class UnifiedDiff {
  private static final int CONTEXT_LINES = 3;

  private UnifiedDiff() {}

  /** @param before null for a new file */
  public static String of(String path, @Nullable String before, String after) {
    List<String> old = linesOf(before == null ? "" : before);
    List<String> lines = UnifiedDiffUtils.generateUnifiedDiff(
        before == null ? "/dev/null" : "a/" + path,
        "b/" + path,
        old,
        DiffUtils.diff(old, linesOf(after)),
        CONTEXT_LINES);
    return String.join("\n", lines) + "\n";
  }

  /** A carriage return stays part of its line, as it does for Git. */
  private static List<String> linesOf(String text) {
    if (text.isEmpty()) {
      return List.of();
    }
    return Stream.of(text.split("(?<=\n)"))
        .map(line -> line.endsWith("\n")
            ? line.substring(0, line.length() - 1)
            : line + "\n\\ No newline at end of file")
        .toList();
  }
}
