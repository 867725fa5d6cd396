package dev.kiri.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs shell commands in a folder, with none of the caller's credentials or Git settings. */
final class Shell {
  private final Path folder;
  private final Map<String, String> environment = new HashMap<>(Map.of(
      "PATH", System.getenv("PATH"),
      "JAVA_HOME", System.getProperty("java.home"),
      "GIT_CONFIG_NOSYSTEM", "1",
      "GIT_AUTHOR_NAME", "Data team",
      "GIT_AUTHOR_EMAIL", "data@example.com",
      "GIT_COMMITTER_NAME", "Data team",
      "GIT_COMMITTER_EMAIL", "data@example.com"));

  Shell(Path folder) {
    this.folder = folder;
  }

  Shell set(String variable, Object value) {
    environment.put(variable, value.toString());
    return this;
  }

  Shell addToPath(Path programs) {
    return set("PATH", programs + ":" + environment.get("PATH"));
  }

  /** Stops at the first command that fails. The arguments are {@code $1} and so on. */
  Run run(String script, Object... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of("sh", "-ec", script, "sh"));
    Stream.of(arguments).map(Object::toString).forEach(command::add);
    Path errors = Files.createTempFile("kiri-shell", ".err");
    try {
      ProcessBuilder builder =
          new ProcessBuilder(command).directory(folder.toFile()).redirectError(errors.toFile());
      builder.environment().clear();
      builder.environment().putAll(environment);
      Process process = builder.start();
      process.getOutputStream().close();
      String out = new String(process.getInputStream().readAllBytes(), UTF_8);
      return new Run(List.of(script), process.waitFor(), out, Files.readString(errors));
    } finally {
      Files.delete(errors);
    }
  }

  /** What a script that must succeed prints. */
  String read(String script, Object... arguments) throws IOException, InterruptedException {
    return run(script, arguments).exits(0).out().strip();
  }

  static void writeProgram(Path file, String script) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, "#!/bin/sh\n" + script);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }
}
