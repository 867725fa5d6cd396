package dev.kiri.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs the real launcher for the demo, and shows each command as a user would type it. */
final class Terminal {
  private static final int FIRST_LINES = 14;
  private static final int LAST_LINES = 5;
  private static final int WIDTH = 160;

  private final Path checkout;
  private final URI host;
  private final String token;
  private final PrintStream out;

  Terminal(Path checkout, URI host, String token, PrintStream out) {
    this.token = token;
    this.checkout = checkout;
    this.host = host;
    this.out = out;
  }

  /** A command ended otherwise than the story says. */
  static final class UnexpectedExit extends Exception {
    UnexpectedExit(int expected, int actual) {
      super("that command should have exited with " + expected + ", not " + actual);
    }
  }

  void narrate(String text) {
    out.println();
    text.lines().forEach(line -> out.println("# " + line));
  }

  /** Runs {@code ./kiri} with these arguments, none of which holds a space. */
  void kiri(String arguments, int expectedExitCode)
      throws IOException, InterruptedException, UnexpectedExit {
    out.println("$ ./kiri " + arguments);
    run(List.of(arguments.split(" ")), expectedExitCode);
  }

  /** The same, with a last argument that a user would put in double quotes. */
  void query(String arguments, String text)
      throws IOException, InterruptedException, UnexpectedExit {
    out.println("$ ./kiri " + arguments + " \\\n  \"" + text + "\"");
    run(Stream.concat(Stream.of(arguments.split(" ")), Stream.of(text)).toList(), 0);
  }

  private void run(List<String> arguments, int expectedExitCode)
      throws IOException, InterruptedException, UnexpectedExit {
    List<String> command = new ArrayList<>(List.of(checkout.resolve("kiri").toString()));
    command.addAll(arguments);
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(checkout.toFile()).redirectErrorStream(true);
    builder.environment().put("UC_HOST", host.toString());
    builder.environment().put("UC_TOKEN", token);

    Process process = builder.start();
    List<String> lines =
        new String(process.getInputStream().readAllBytes(), UTF_8).lines().toList();
    int exitCode = process.waitFor();
    if (exitCode != expectedExitCode) {
      lines.forEach(out::println);
      throw new UnexpectedExit(expectedExitCode, exitCode);
    }
    abridge(lines).forEach(line -> out.println(clip(line)));
    out.println("(exit code " + exitCode + ")");
  }

  /** Shows part of what the server answered to a plain request. */
  void answer(String path, String text) {
    out.println(clip("GET %-38s %s".formatted(path, text)));
  }

  /** Shows the start of a file's first line, and of its last. */
  void peek(String file) throws IOException {
    List<String> lines = Files.readAllLines(checkout.resolve(file));
    out.println(file + " has " + lines.size() + " lines, one for each call:");
    if (!lines.isEmpty()) {
      Stream.of(lines.get(0), lines.get(lines.size() - 1))
          .distinct()
          .forEach(line -> out.println(clip("  " + line)));
    }
  }

  private static List<String> abridge(List<String> lines) {
    int hidden = lines.size() - FIRST_LINES - LAST_LINES;
    if (hidden < 2) {
      return lines;
    }
    List<String> shown = new ArrayList<>(lines.subList(0, FIRST_LINES));
    shown.add("  … " + hidden + " more lines …");
    shown.addAll(lines.subList(FIRST_LINES + hidden, lines.size()));
    return shown;
  }

  private static String clip(String line) {
    return line.length() <= WIDTH ? line : line.substring(0, WIDTH - 1) + "…";
  }
}
