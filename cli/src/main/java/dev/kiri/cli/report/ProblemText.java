package dev.kiri.cli.report;

import dev.kiri.cli.io.Console;
import dev.kiri.cli.io.Palette;
import dev.kiri.contracts.Problem;
import dev.kiri.contracts.text.Printable;
import java.util.List;

/** Problems in users' files, the way a compiler prints them. */
public final class ProblemText {
  private ProblemText() {}

  public static void print(List<Problem> problems, Console console) {
    Palette palette = console.errPalette();
    for (Problem problem : problems) {
      String label = switch (problem.severity()) {
        case ERROR -> palette.red("error");
        case WARNING -> palette.yellow("warning");
        case NOTE -> "note";
      };
      console
          .err()
          .println(Printable.line(problem.at().toString()) + ": " + label + ": "
              + Printable.line(problem.cause()));
      console.say("  fix: " + problem.fix());
    }
  }

  /** Prints the problems that stopped a run. */
  public static void printFailure(List<Problem> problems, Console console) {
    print(problems, console);
    long errors = count(problems, Problem.Severity.ERROR);
    console.say((errors > 0
            ? Printable.count(errors, "error")
            : Printable.count(count(problems, Problem.Severity.WARNING), "warning")
                + " under --strict")
        + "; nothing was changed.");
  }

  /** Prints the warnings, which bear on any result, and leaves the notes to import. */
  public static void printWarnings(List<Problem> problems, Console console) {
    print(
        problems.stream()
            .filter(problem -> problem.severity() == Problem.Severity.WARNING)
            .toList(),
        console);
  }

  private static long count(List<Problem> problems, Problem.Severity severity) {
    return problems.stream().filter(problem -> problem.severity() == severity).count();
  }
}
