import dev.kiri.cli.command.CommandTree;
import dev.kiri.cli.io.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;


/** Writes the completion script for bash and zsh. The build runs this file as source. */
public final class Completion {
  private Completion() {}

  public static void main(String[] arguments) throws IOException {
    Files.writeString(
        Path.of(arguments[0]),
        AutoComplete.bash("kiri", CommandTree.whole(Console.ofProcess())));
  }
}
