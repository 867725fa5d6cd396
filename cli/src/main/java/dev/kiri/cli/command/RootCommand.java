package dev.kiri.cli.command;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.cli.io.Console;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The {@code kiri} command itself. */
@Command(
    name = "kiri",
    description = "Keeps a data catalog in step with the data contracts in Git.",
    versionProvider = RootCommand.Version.class,
    footer = {
      "%nExample:",
      "  kiri init && kiri catalog push",
      "%nExit codes: 0 done or no drift, 1 drift, blocked or failed, 2 bad input,",
      "3 the catalog could not be read, 4 refused before any write."
    })
public final class RootCommand {
  private final Console console;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  @Option(
      names = {"-v", "--verbose"},
      scope = CommandLine.ScopeType.INHERIT,
      description = "Log each request to stderr.")
  boolean verbose;

  public RootCommand(Console console) {
    this.console = console;
  }

  public static RootCommand of(CommandSpec anyCommand) {
    return (RootCommand) anyCommand.root().userObject();
  }

  static Console console(CommandSpec anyCommand) {
    return of(anyCommand).console;
  }

  public boolean verbose() {
    return verbose;
  }

  /** Reads the version from the jar. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"kiri " + number()};
    }

    static String number() {
      return requireNonNullElse(
          RootCommand.class.getPackage().getImplementationVersion(), "(unpackaged)");
    }
  }
}
