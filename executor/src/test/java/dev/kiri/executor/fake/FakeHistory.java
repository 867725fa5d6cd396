package dev.kiri.executor.fake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kiri.contracts.config.Project;
import dev.kiri.executor.adopt.FileHistory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Commits of a folder, in memory. A content is its own id. */
public final class FakeHistory implements FileHistory {
  private final Path root;
  private final Project project;
  private final List<Map<Path, String>> commits = new ArrayList<>(List.of(Map.of()));
  private String gap;

  public FakeHistory(Project project) throws IOException {
    this.root = project.root().toRealPath();
    this.project = project;
  }

  public void commit() {
    commits.add(0, snapshot());
  }

  public void makeShallow() {
    gap = "shallow";
  }

  @Override
  public Optional<String> gap() {
    return Optional.ofNullable(gap);
  }

  @Override
  public boolean tracks(Path file) {
    return commits.get(0).containsKey(file);
  }

  @Override
  public List<Map<Path, String>> changes() {
    List<Map<Path, String>> changes = new ArrayList<>();
    Map<Path, String> after = snapshot();
    for (Map<Path, String> before : commits) {
      Map<Path, String> change = new HashMap<>(before);
      change.entrySet().removeAll(after.entrySet());
      after.keySet().stream()
          .filter(file -> !before.containsKey(file))
          .forEach(file -> change.put(file, ABSENT));
      changes.add(change);
      after = before;
    }
    return changes;
  }

  @Override
  public Set<String> contentsOf(Path file) {
    return Set.of();
  }

  @Override
  public Optional<byte[]> read(String id) {
    return Optional.of(id.getBytes(UTF_8));
  }

  @Override
  public Optional<Project> projectWith(String id) {
    try {
      return Optional.of(project.withSettingsFrom(Files.writeString(root.resolve("former"), id)));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private Map<Path, String> snapshot() {
    Map<Path, String> files = new HashMap<>();
    try (Stream<Path> all = Files.walk(root)) {
      for (Path file : all.filter(path -> path.toString().matches(".*[.]ya?ml")).toList()) {
        files.put(file, Files.readString(file));
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return files;
  }
}
