package dev.kiri.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.cli.Kiri;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A kiri project on disk: edit its files as a user would, and run kiri in it. */
final class ProjectFolder {
  private final Path root;
  private final Map<String, String> environment;

  ProjectFolder(Path root, Map<String, String> environment) {
    this.root = root;
    this.environment = new HashMap<>(environment);
    // Keeps kiri away from the real ~/.databrickscfg.
    this.environment.put("HOME", root.resolve("home").toString());
  }

  /** Writes a {@code kiri.yml} whose default target, "test", is this catalog. */
  static ProjectFolder create(Path root, String name, LiveCatalog catalog, String schema) {
    ProjectFolder project = new ProjectFolder(root, catalog.environment());
    project.write(
        "kiri.yml",
        "name: %s\ndefault_target: test\ntargets:\n  test:\n%s    catalog: %s\n    schema: \"%s\"\n"
            .formatted(
                name, catalog.targetKeys().indent(4), catalog.name(), catalog.schema(schema)));
    if (!catalog.takesComments()) {
      project.addTargetKey("manage: [tags, owner, lineage]");
    }
    return project;
  }

  Path root() {
    return root;
  }

  void setVariable(String name, String value) {
    environment.put(name, value);
  }

  void unsetVariable(String name) {
    environment.remove(name);
  }

  Path path(String file) {
    return root.resolve(file);
  }

  void removeTargetKey(String key) {
    write("kiri.yml", read("kiri.yml").replaceFirst("\n    " + key + ": .*", ""));
  }

  /** Adds a key to the target, in place of any of the same name. */
  void addTargetKey(String line) {
    removeTargetKey(line.substring(0, line.indexOf(':')));
    replace("kiri.yml", "\n  test:\n", "\n  test:\n    " + line + "\n");
  }

  String read(String file) {
    try {
      return Files.readString(root.resolve(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void write(String file, String text) {
    try {
      Files.createDirectories(root.resolve(file).getParent());
      Files.writeString(root.resolve(file), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void replace(String file, String old, String replacement) {
    String text = read(file);
    assertThat(text).containsOnlyOnce(old);
    write(file, text.replace(old, replacement));
  }

  /** Deletes a file, or a folder with all in it. */
  void delete(String name) {
    try (Stream<Path> tree = Files.walk(root.resolve(name))) {
      for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Leaves only what a fresh checkout has. */
  void forgetLocalState() {
    delete(".kiri");
  }

  /** The bytes of each file under a folder, as text that can be searched. */
  List<String> filesUnder(String folder) {
    try (Stream<Path> tree = Files.walk(root.resolve(folder))) {
      List<String> contents = new ArrayList<>();
      for (Path file : tree.filter(Files::isRegularFile).toList()) {
        contents.add(new String(Files.readAllBytes(file), UTF_8));
      }
      return contents;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Run plan(String... options) {
    return kiri("catalog push", options);
  }

  Run push(String... options) {
    return kiri("catalog push --no-dry-run", options);
  }

  Run verify(String... options) {
    return kiri("catalog verify --format json", options);
  }

  /** Starts kiri as a process of its own, which hears Ctrl-C even if this one ignores it. */
  Process start(String command) throws IOException {
    List<String> line = new ArrayList<>(List.of(
        "/usr/bin/env",
        "--default-signal=INT",
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:TieredStopAtLevel=1",
        "-cp",
        System.getProperty("java.class.path"),
        Kiri.class.getName()));
    line.addAll(List.of(command.split(" ")));
    ProcessBuilder builder = new ProcessBuilder(line)
        .directory(root.toFile())
        .redirectErrorStream(true)
        .redirectOutput(root.resolve("output.txt").toFile());
    builder.environment().clear();
    builder.environment().put("PATH", root.toString());
    builder.environment().putAll(environment);
    return builder.start();
  }

  Run kiri(String command, String... options) {
    List<String> arguments =
        Stream.concat(Stream.of(command.split(" ")), Stream.of(options)).toList();
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exitCode =
        Kiri.run(arguments, environment, root, new PrintWriter(out), new PrintWriter(err));
    return new Run(arguments, exitCode, out.toString(), err.toString());
  }
}
