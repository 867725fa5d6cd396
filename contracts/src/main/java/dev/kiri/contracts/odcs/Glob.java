package dev.kiri.contracts.odcs;

import java.io.File;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An entry of {@code contracts}: a fixed start, and a pattern for what lies below it. */
final class Glob {
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

  private final Path base;
  private final @Nullable PathMatcher pattern;
  /** The pattern's first segments, as far as each stands for exactly one folder. */
  private final List<PathMatcher> steps = new ArrayList<>();

  /** Throws {@link IllegalArgumentException} if the entry is neither a path nor a glob. */
  Glob(Path root, String entry) {
    String text = entry.replace('\\', '/').replaceFirst("(?<=.)/+$", "");
    Matcher wildcard = WILDCARD.matcher(text);
    if (!wildcard.find() || new File(root.toFile(), text).exists()) {
      base = root.resolve(text).normalize();
      pattern = null;
      return;
    }
    int split = text.lastIndexOf('/', wildcard.start()) + 1;
    String below = text.substring(split);
    base = root.resolve(text.substring(0, split)).normalize();
    // In Java's globs "**/" needs at least one folder; in everyone else's it may be none.
    pattern = matcher(below.replace("**/", "{**/,}"));
    Arrays.stream(below.split("/"))
        .takeWhile(segment -> !segment.contains("**") && !segment.contains("{"))
        .forEach(segment -> steps.add(matcher(segment)));
  }

  Path base() {
    return base;
  }

  boolean hasWildcards() {
    return pattern != null;
  }

  /** True if the pattern matches the file or a folder that holds it. */
  boolean covers(Path file) {
    if (pattern == null) {
      return true;
    }
    for (Path part = base.relativize(file); part != null; part = part.getParent()) {
      if (pattern.matches(part)) {
        return true;
      }
    }
    return false;
  }

  /** False where nothing at or under a path can match, given that its parent could. */
  boolean reaches(Path path) {
    int depth = path.getNameCount() - base.getNameCount();
    return depth < 1 || depth > steps.size() || steps.get(depth - 1).matches(path.getFileName());
  }

  private static PathMatcher matcher(String glob) {
    return FileSystems.getDefault().getPathMatcher("glob:" + glob);
  }
}
