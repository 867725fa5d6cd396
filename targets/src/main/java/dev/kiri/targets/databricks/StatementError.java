package dev.kiri.targets.databricks;

import dev.kiri.executor.live.TargetException;
import dev.kiri.targets.http.ReplyFields;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Why a statement failed. Its message repeats the statement and names tables, so only the code and
 * the error classes say what sort of failure it is.
 *
 * @param message without the statement
 */
record StatementError(String code, String message) {
  private static final Pattern ECHO = Pattern.compile("(?s)\\s*== SQL.*");
  private static final Pattern LEADING_CLASS =
      Pattern.compile("\\[[A-Z][A-Z0-9_.]+]|^[A-Z][A-Z_]+:");
  private static final Pattern NESTED_CLASS =
      Pattern.compile("ErrorClass=[\\w.]+|\\b[A-Z][A-Za-z]+Exception:|\\bPERMISSION_DENIED:");
  private static final Pattern THROTTLED = Pattern.compile(
      "RESOURCE_EXHAUSTED|REQUEST_LIMIT_EXCEEDED|TEMPORARILY_UNAVAILABLE|TOO_MANY_REQUESTS|RATE_LIMIT|THROTTL");
  private static final Pattern RACED =
      Pattern.compile("DELTA_METADATA_CHANGED|MetadataChangedException|DELTA_CONCURRENT_");
  private static final Pattern DENIED =
      Pattern.compile("INSUFFICIENT_PERMISSIONS|PERMISSION_DENIED");
  private static final Pattern SYNTAX =
      Pattern.compile("PARSE_SYNTAX_ERROR|ParseException|Syntax error at");

  static StatementError of(ReplyFields status, String statement) {
    ReplyFields error = status.objectOrEmpty("error");
    return new StatementError(
        error.textOrEmpty("error_code"),
        ECHO.matcher(error.textOrEmpty("message").replace(statement, ""))
            .replaceFirst("")
            .strip());
  }

  /**
   * Whether a failure that quotes such a message says that the warehouse cannot parse the
   * statement.
   */
  static boolean isOfSyntax(TargetException failure) {
    return SYNTAX.matcher(failure.line()).find();
  }

  boolean isThrottling() {
    return is(THROTTLED) || message.contains("RPC token bucket limit has been exceeded");
  }

  /** Whether another commit to the table came first. */
  boolean isRace() {
    return is(RACED);
  }

  boolean isDenial() {
    return is(DENIED);
  }

  private boolean is(Pattern sort) {
    Stream<String> classes = Stream.concat(
            LEADING_CLASS.matcher(message).results().limit(1),
            NESTED_CLASS.matcher(message).results())
        .map(MatchResult::group);
    return Stream.concat(Stream.of(code), classes).anyMatch(sort.asPredicate());
  }
}
