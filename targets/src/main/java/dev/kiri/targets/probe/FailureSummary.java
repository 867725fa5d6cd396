package dev.kiri.targets.probe;

import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.TargetException;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A failure in words that can be published. A server's message can name anything, so only statuses,
 * error classes and privileges are taken from it.
 *
 * @param table the parts of its name are left out, whatever they look like
 */
public record FailureSummary(ObjectId table) {
  private static final Pattern CODE = Pattern.compile("[A-Z]+(_[A-Z]+)*(\\.[A-Z_]+)?");
  private static final Pattern TELLING = Pattern.compile(
      "\\bHTTP \\d{3}\\b|(?<=: \\[|ErrorClass=)[A-Z]+(_[A-Z]+)+(\\.[A-Z_]+)?\\b|SQLSTATE: [0-9A-Z]{5}\\b"
          + "|(?<=have |needs )(USE CATALOG|USE SCHEMA|SELECT|MODIFY|APPLY TAG|ASSIGN|MANAGE|CREATE EXTERNAL METADATA)\\b"
          + "|not an owner|timed out|cannot reach|cannot sign in|PKIX|certificate|proxy|IP access list|redirect");

  public String of(TargetException failure) {
    String reason = switch (failure.reason()) {
      case NO_ACCESS -> "no access";
      case FORBIDDEN -> "forbidden";
      case UNSUPPORTED -> "unsupported";
      case CONFLICT -> "conflict";
      case FAILED -> "error";
    };
    return Stream.concat(
            Stream.of(reason),
            TELLING
                .matcher(failure.line())
                .results()
                .map(MatchResult::group)
                .filter(this::namesNothing))
        .distinct()
        .collect(joining(", "));
  }

  /** Such as {@code HTTP 404 NOT_FOUND}. */
  public String of(int status, String errorCode) {
    return "HTTP " + status
        + (CODE.matcher(errorCode).matches() && namesNothing(errorCode) ? " " + errorCode : "");
  }

  private boolean namesNothing(String word) {
    return table.parts().stream()
        .noneMatch(name ->
            Stream.of(word.split("\\.")).map(Names::fold).anyMatch(Names.fold(name)::equals));
  }
}
