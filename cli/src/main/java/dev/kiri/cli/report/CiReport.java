package dev.kiri.cli.report;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.Location;
import dev.kiri.planner.RunOutcome;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The findings of a verify or of the graph's checks, as CI systems take them.
 *
 * @param success what it means that there is no finding
 * @param rules what each kind of finding is, by its name
 * @param entries those of one owner together; read more than once
 */
public record CiReport(
    String command,
    String target,
    String success,
    Map<String, String> rules,
    Supplier<Stream<Entry>> entries) {
  static final String NO_OWNER = "no owner";

  /**
   * One finding.
   *
   * @param identity tells it from the others, and stays the same from run to run
   * @param at from the repository's root
   * @param waiver the reason, if it is waived
   */
  record Entry(
      String rule,
      String object,
      String subject,
      String identity,
      String detail,
      @Nullable String owner,
      Location at,
      RunOutcome outcome,
      @Nullable String waiver) {

    String group() {
      return requireNonNullElse(owner, NO_OWNER);
    }

    boolean fails() {
      return outcome != RunOutcome.PASSED;
    }

    String message() {
      return detail + ChangeText.waiver(waiver);
    }
  }
}
