package dev.kiri.sandbox.benchmark;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;

/** Times whole processes, from start to exit. */
record Stopwatch(Path checkout, Path folder, int repeats) {
  /** A step that is not timed. */
  @FunctionalInterface
  interface Preparation {
    void run() throws IOException;
  }

  /** Runs kiri as users do, in a heap of this size. It must exit with 0. */
  ProcessBuilder kiri(Path project, String heap, Map<String, String> environment, String command) {
    ProcessBuilder process = new ProcessBuilder(Stream.concat(
                Stream.of(checkout.resolve("kiri").toString()), Stream.of(command.split(" ")))
            .toList())
        .directory(project.toFile());
    process.environment().putAll(environment);
    process
        .environment()
        .merge("KIRI_JAVA_OPTS", "-Xmx" + heap, (given, limit) -> given + " " + limit);
    return process;
  }

  /** Runs a baseline on the JVM's default settings, with kiri's own libraries. */
  ProcessBuilder baseline(Object... arguments) {
    Stream<String> yaml = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(entry -> entry.contains("jackson-dataformat-yaml"));
    String classPath = Stream.concat(
            Stream.of(
                checkout.resolve("sandbox/target/test-classes").toString(),
                checkout.resolve("cli/target/lib") + "/*"),
            yaml)
        .collect(joining(File.pathSeparator));
    return new ProcessBuilder(Stream.concat(
            Stream.of(
                Path.of(System.getProperty("java.home"), "bin/java"),
                "-cp",
                classPath,
                Baselines.class.getName()),
            Stream.of(arguments))
        .map(String::valueOf)
        .toList());
  }

  double median(ProcessBuilder process) throws IOException {
    return median(process, () -> {});
  }

  double median(ProcessBuilder process, Preparation beforeEach) throws IOException {
    double[] seconds = new double[repeats];
    for (int run = 0; run < repeats; run++) {
      beforeEach.run();
      seconds[run] = once(process);
    }
    Arrays.sort(seconds);
    return seconds[repeats / 2];
  }

  double once(ProcessBuilder process) throws IOException {
    long start = System.nanoTime();
    int exitCode = process
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .redirectError(log().toFile())
        .start()
        .onExit()
        .join()
        .exitValue();
    if (exitCode != 0) {
      throw new IllegalStateException(
          "%s exited with %s:%n%s".formatted(process.command(), exitCode, Files.readString(log())));
    }
    return (System.nanoTime() - start) / 1e9;
  }

  /** What the last process wrote to standard error. */
  Path log() {
    return folder.resolve("stderr.log");
  }
}
