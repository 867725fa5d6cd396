package dev.kiri.catalog.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.kiri.contracts.InvalidInputException;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.odcs.ContractFile;
import dev.kiri.contracts.odcs.ContractFiles;
import dev.kiri.contracts.waivers.Waiver;
import dev.kiri.contracts.waivers.WaiverFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A project's files at a merge base, beside those of the working tree. */
final class GitChanges {
  private static final int MOST_LINKS_IN_A_ROW = 8;

  private final Project project;
  private final Path root;
  private final Path scratch;
  private final Git git;
  private final Map<Path, Git.Entry> tree;
  private final Set<Path> differing;
  private final Map<String, ContractFile> unchanged = new HashMap<>();
  private final Set<String> changed = new HashSet<>();
  private final Set<String> untraced = new HashSet<>();

  /** Earlier versions of files are written to the scratch folder. */
  GitChanges(String revision, Project project, Path scratch) throws IOException {
    this.project = project;
    this.root = project.root().toRealPath();
    this.scratch = scratch;
    this.git = new Git(root);
    String commit = git.mergeBaseWith(revision);
    this.tree = git.treeOf(commit);
    this.differing = git.differingFrom(commit);
    Set<Path> untracked = git.untracked();
    for (ContractFile file : ContractFiles.find(project)) {
      if (differs(root.resolve(file.path()).normalize())) {
        changed.add(file.path());
        Path real = file.location().toRealPath();
        if (!tree.containsKey(real) && !differing.contains(real) && !untracked.contains(real)) {
          untraced.add(file.path());
        }
      } else {
        unchanged.put(file.path(), file);
      }
    }
  }

  /** The contract files that differ from the base or that it lacks, relative to the project. */
  Set<String> changedFiles() {
    return changed;
  }

  /** Those among them whose past Git does not know: ignored, or outside the repository. */
  Set<String> untracedFiles() {
    return untraced;
  }

  boolean hadSettings() {
    return tree.containsKey(root.resolve(Project.FILE_NAME));
  }

  boolean settingsDiffer() throws IOException {
    return differs(root.resolve(Project.FILE_NAME));
  }

  /** Empty if the base has no valid kiri.yml here. */
  Optional<Project> formerProject() throws IOException {
    if (!settingsDiffer()) {
      return Optional.of(project);
    }
    Path settings = filesThen(root.resolve(Project.FILE_NAME)::equals).values().stream()
        .findFirst()
        .orElse(null);
    if (settings == null) {
      return Optional.empty();
    }
    Path copy = Files.write(
        scratch.resolve(Project.FILE_NAME), git.read(List.of(settings), tree).get(settings));
    try {
      return Optional.of(project.withSettingsFrom(copy));
    } catch (InvalidInputException mendedSince) {
      return Optional.empty();
    }
  }

  /** The waivers of the base. */
  List<Waiver> formerWaivers() throws IOException {
    List<Path> files =
        List.copyOf(filesThen(root.resolve(WaiverFile.NAME)::equals).values());
    return git.read(files, tree).values().stream()
        .flatMap(bytes -> WaiverFile.readLeniently(bytes).stream())
        .toList();
  }

  /** The contract files of the base. Those that have not changed are read where they stand. */
  List<ContractFile> formerFiles(Project former) throws IOException {
    Predicate<Path> takenIn = ContractFiles.wouldTakeIn(former, root);
    Map<Path, ContractFile> files = new HashMap<>();
    for (ContractFile file : unchanged.values()) {
      Path real = file.location().toRealPath();
      if (!tree.containsKey(real) && takenIn.test(root.resolve(file.path()).normalize())) {
        files.put(real, file);
      }
    }
    Map<Path, String> toExtract = new HashMap<>();
    filesThen(takenIn).forEach((way, real) -> {
      String path = root.relativize(way).toString().replace(File.separatorChar, '/');
      ContractFile same = unchanged.get(path);
      if (same != null && !differing.contains(real)) {
        files.put(real, same);
      } else {
        toExtract.putIfAbsent(real, path);
      }
    });
    toExtract.keySet().removeAll(files.keySet());
    for (Map.Entry<Path, byte[]> blob :
        git.read(List.copyOf(toExtract.keySet()), tree).entrySet()) {
      Path copy = Files.write(scratch.resolve("contract-" + files.size()), blob.getValue());
      String path = requireNonNull(toExtract.get(blob.getKey()));
      BasicFileAttributes attributes = Files.readAttributes(copy, BasicFileAttributes.class);
      files.put(blob.getKey(), new ContractFile(path, copy, attributes));
    }
    return files.values().stream()
        .sorted(Comparator.comparing(ContractFile::path))
        .toList();
  }

  /** A file that the base lacks has changed too, even if Git does not track it yet. */
  private boolean differs(Path file) throws IOException {
    Path real = file.toRealPath();
    boolean known = tree.containsKey(real)
        || withParents(real).map(tree::get).anyMatch(entry -> entry != null && entry.isSubmodule());
    return !known
        || Stream.concat(withParents(file), withParents(real)).anyMatch(differing::contains);
  }

  /**
   * The base's wanted files: each way to one, through links or not, with the file that it leads to.
   */
  private SortedMap<Path, Path> filesThen(Predicate<Path> wanted) throws IOException {
    Map<Path, List<Path>> linksTo = new HashMap<>();
    List<Path> links = tree.keySet().stream()
        .filter(path -> requireNonNull(tree.get(path)).isLink())
        .toList();
    git.read(links, tree).forEach((link, content) -> {
      Path target = link.resolveSibling(new String(content, UTF_8)).normalize();
      linksTo.computeIfAbsent(target, unused -> new ArrayList<>()).add(link);
    });
    SortedMap<Path, Path> files = new TreeMap<>();
    tree.forEach((file, entry) -> {
      if (!entry.isLink() && !entry.isSubmodule()) {
        waysTo(file, linksTo, Set.of()).filter(wanted).forEach(way -> files.put(way, file));
      }
    });
    return files;
  }

  private static Stream<Path> waysTo(Path file, Map<Path, List<Path>> linksTo, Set<Path> taken) {
    if (linksTo.isEmpty() || taken.size() == MOST_LINKS_IN_A_ROW) {
      return Stream.of(file);
    }
    return Stream.concat(
        Stream.of(file),
        withParents(file)
            .flatMap(target -> linksTo.getOrDefault(target, List.of()).stream()
                // A link to a folder above it is a loop.
                .filter(link -> !taken.contains(link) && !link.startsWith(target))
                .flatMap(link -> waysTo(
                    link.resolve(target.relativize(file)),
                    linksTo,
                    Stream.concat(taken.stream(), Stream.of(link)).collect(Collectors.toSet())))));
  }

  private static Stream<Path> withParents(Path path) {
    return Stream.iterate(path, Objects::nonNull, Path::getParent);
  }
}
