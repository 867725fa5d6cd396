import dev.kiri.cli.command.RootCommand;
import dev.kiri.cli.io.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;
import picocli.CommandLine;

/** Writes the completion script for bash and zsh. The build runs this file as source. */
public final class Completion {
  private Completion() {}

  public static void main(String[] arguments) throws IOException {
    Files.writeString(
        Path.of(arguments[0]),
        AutoComplete.bash("kiri", new CommandLine(new RootCommand(Console.ofProcess()))));
  }
}
