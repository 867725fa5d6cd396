package dev.kiri.cli;

import dev.kiri.cli.command.RootCommand;
import dev.kiri.cli.io.Console;
import dev.kiri.cli.run.ExitCodes;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;

/** Runs one command line. */
public final class Kiri {
  private Kiri() {}

  public static void main(String[] arguments) {
    System.exit(run(List.of(arguments), Console.ofProcess()));
  }

  /** Runs as a process would whose output is no terminal, and gives its exit code. */
  public static int run(
      List<String> arguments,
      Map<String, String> environment,
      Path workingDirectory,
      PrintWriter out,
      PrintWriter err) {
    return run(arguments, new Console(environment, workingDirectory, out, err, false, false));
  }

  private static int run(List<String> arguments, Console console) {
    Failures failures = new Failures(console);
    try {
      return new CommandLine(new RootCommand(console))
          .setOut(console.out())
          .setErr(console.err())
          .setColorScheme(CommandLine.Help.defaultColorScheme(
              console.outPalette().enabled()
                  ? CommandLine.Help.Ansi.ON
                  : CommandLine.Help.Ansi.OFF))
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setExpandAtFiles(false)
          .registerConverter(Path.class, path -> console.workingDirectory().resolve(path))
          .setParameterExceptionHandler(failures)
          .setExecutionExceptionHandler(failures)
          .execute(arguments.toArray(String[]::new));
    } catch (OutOfMemoryError exhausted) {
      console.error("out of memory; give Java more, as with KIRI_JAVA_OPTS=-Xmx2g");
      return ExitCodes.UNKNOWN;
    } finally {
      console.err().flush();
    }
  }
}
