package dev.kiri.sandbox;

import dev.kiri.cli.Kiri;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** kiri as a process of its own, for what only a real process can show. */
final class KiriProcess {
  /** The exit code after {@code kill -9}. */
  static final int KILLED = 137;

  private KiriProcess() {}

  static List<String> commandLine(String command) {
    return Stream.concat(
            Stream.of(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Kiri.class.getName()),
            Stream.of(command.split(" ")))
        .toList();
  }

  /** Its output is dropped unless the caller redirects it. */
  static ProcessBuilder start(Path folder, Map<String, String> environment, String command) {
    ProcessBuilder process = new ProcessBuilder(commandLine(command))
        .directory(folder.toFile())
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .redirectError(ProcessBuilder.Redirect.DISCARD);
    process.environment().putAll(environment);
    return process;
  }
}
