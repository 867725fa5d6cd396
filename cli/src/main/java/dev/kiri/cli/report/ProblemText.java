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
      String at = Printable.line(problem.at().toString());
      console.err().println(at + ": " + label + ": " + Printable.line(problem.cause()));
      console.say("  fix: " + problem.fix());
    }
  }

  /** Prints the problems that stopped a run. */
  public static void printFailure(List<Problem> problems, Console console) {
    print(problems, console);
    long errors = having(Problem.Severity.ERROR, problems).size();
    console.say((errors > 0
            ? Printable.count(errors, "error")
            : Printable.count(having(Problem.Severity.WARNING, problems).size(), "warning")
                + " under --strict")
        + "; nothing was changed.");
  }

  /** Prints the warnings, which bear on any result, and leaves the notes to import. */
  public static void printWarnings(List<Problem> problems, Console console) {
    print(having(Problem.Severity.WARNING, problems), console);
  }

  private static List<Problem> having(Problem.Severity severity, List<Problem> problems) {
    return problems.stream().filter(problem -> problem.severity() == severity).toList();
  }
}
