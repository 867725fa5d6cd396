package dev.kiri.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.cli.command.CommandTree;
import dev.kiri.cli.io.Console;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

class HelpTest {
  private static Console console(Map<String, String> environment, boolean terminal) {
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    return new Console(environment, Path.of(""), nowhere, nowhere, terminal, terminal);
  }

  static Stream<String> commands() {
    return namesUnder(CommandTree.whole(console(Map.of(), false)));
  }

  private static Stream<String> namesUnder(CommandLine command) {
    return Stream.concat(
        Stream.of(command.getCommandSpec().qualifiedName()),
        command.getSubcommands().values().stream().flatMap(HelpTest::namesUnder));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void everyCommandShowsAnExampleOfItself(String command, @TempDir Path folder) {
    Invocation help =
        Invocation.in(folder, (command + " --help").substring("kiri ".length()).split(" "));

    assertThat(help.exitCode()).isZero();
    assertThat(help.out()).containsPattern("(?s)Examples?:.*" + command).doesNotContain("\033");
  }

  @Test
  void onlyTheNamedCommandIsBuilt() {
    assertThat(namesUnder(CommandTree.leadingTo(
            List.of("catalog", "push", "--urn", "verify"), console(Map.of(), false))))
        .containsExactly("kiri", "kiri catalog", "kiri catalog push");
  }

  @ParameterizedTest
  @CsvSource({
    "true,'',xterm,true",
    "true,1,xterm,false",
    "true,'',dumb,false",
    "false,'',xterm,false"
  })
  void coloursOnlyATerminalThatWantsIt(
      boolean terminal, String noColor, String term, boolean coloured) {
    Console console = console(Map.of("NO_COLOR", noColor, "TERM", term), terminal);

    assertThat(List.of(console.outPalette().red("x"), console.errPalette().red("x")))
        .containsOnly(coloured ? "\033[31mx\033[0m" : "x");
  }
}
