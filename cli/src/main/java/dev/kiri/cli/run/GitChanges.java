package dev.kiri.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.odcs.ContractFile;
import dev.kiri.contracts.odcs.ContractFiles;
import dev.kiri.contracts.odcs.ContractReader;
import dev.kiri.planner.scope.Subset;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Asks Git which of a project's contracts differ from a revision, uncommitted work included. */
public final class GitChanges {
  @SuppressWarnings("ArrayRecordComponent") // never compared or shared
  private record Answer(int exitCode, byte[] out, String err) {
    String text() {
      return new String(out, UTF_8);
    }
  }

  private final Project project;
  private final Path root;

  private GitChanges(Project project) throws IOException {
    this.project = project;
    this.root = project.root().toRealPath();
  }

  public static Subset since(String revision, Project project) {
    try {
      return new GitChanges(project).since(revision);
    } catch (IOException failure) {
      throw new UncheckedIOException("--changed-since cannot run git", failure);
    }
  }

  private Subset since(String revision) throws IOException {
    Path top = Path.of(require(root, "", "rev-parse", "--show-toplevel").text().strip())
        .toRealPath();
    String commit = commitOf(revision);
    Map<Path, String> blobsThen = new HashMap<>();
    for (String entry : split(require(top, "", "ls-tree", "-r", "-z", commit))) {
      String[] parts = entry.split("[ \t]", 4);
      if (parts[1].equals("blob")) {
        blobsThen.put(top.resolve(parts[3]), parts[2]);
      }
    }
    Set<Path> differing = split(require(
            top, "", "diff", "--name-only", "--no-renames", "--no-ext-diff", "-z", commit, "--"))
        .stream()
        .map(top::resolve)
        .collect(Collectors.toSet());
    // A file that the revision lacks has changed too, even if Git does not track it yet.
    Predicate<Path> changed = file -> differing.contains(file) || !blobsThen.containsKey(file);
    Path settings = root.resolve(Project.FILE_NAME);
    if (differing.contains(settings) || changed.test(settings.toRealPath())) {
      return new Subset.Everything();
    }
    Set<String> files = new HashSet<>();
    Set<Path> linkedIn = new HashSet<>();
    for (ContractFile file : ContractFiles.find(project)) {
      if (differing.contains(root.resolve(file.path()).normalize())
          || changed.test(file.location().toRealPath())) {
        files.add(file.path());
        linkedIn.add(file.location().toRealPath());
      }
    }
    List<Path> earlier = differing.stream()
        .filter(blobsThen::containsKey)
        .filter(ContractFiles.wouldTakeIn(project, root).or(linkedIn::contains))
        .toList();
    return new Subset.Changed(
        files,
        formerAssets(
            earlier,
            require(
                    top,
                    earlier.stream().map(file -> blobsThen.get(file) + "\n").collect(joining()),
                    "cat-file",
                    "--batch")
                .out()));
  }

  /** The batch holds, for each file, a line that ends in its size, then its bytes and a newline. */
  private List<AssetHeader> formerAssets(List<Path> files, byte[] batch) {
    ContractReader reader = new ContractReader(project.governance());
    List<AssetHeader> former = new ArrayList<>();
    int position = 0;
    for (Path file : files) {
      int start = position;
      while (batch[position] != '\n') {
        position++;
      }
      String[] header = new String(batch, start, position++ - start, UTF_8).split(" ");
      if (header.length != 3) {
        throw new UsageException(
            "this clone lacks the earlier version of %s; run 'git fetch --refetch --no-filter'"
                .formatted(file));
      }
      int end = position + Integer.parseInt(header[2]);
      reader
          .read(file.toString(), Arrays.copyOfRange(batch, position, end))
          .assets()
          .forEach(asset -> former.add(asset.header()));
      position = end + 1;
    }
    return former;
  }

  private String commitOf(String revision) throws IOException {
    if (revision.isBlank() || revision.startsWith("-") || revision.contains("..")) {
      throw new UsageException(
          "--changed-since takes one revision, such as origin/main or \"$(git merge-base origin/main HEAD)\"");
    }
    Answer commit = git(root, "", "rev-parse", "--verify", "--quiet", revision + "^{commit}");
    if (commit.exitCode() == 0) {
      return commit.text().strip();
    }
    if (!require(root, "", "rev-parse", "--is-shallow-repository")
        .text()
        .strip()
        .equals("true")) {
      throw new UsageException(
          "Git knows no revision '%s'; check the name, or run 'git fetch'".formatted(revision));
    }
    String branch = revision.replaceFirst("^origin/", "");
    String fetch = revision.matches("origin/[\\w./-]+")
        ? "git fetch --depth=1 origin %s:refs/remotes/origin/%s".formatted(branch, branch)
        : "git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'";
    throw new UsageException(
        "this shallow clone lacks '%s'; fetch it with: %s (with actions/checkout, set fetch-depth: 0)"
            .formatted(revision, fetch));
  }

  private Answer require(Path folder, String input, String... arguments) throws IOException {
    Answer answer = git(folder, input, arguments);
    if (answer.exitCode() != 0) {
      throw new UsageException("--changed-since needs a Git repository that it can read; git said: "
          + answer.err().lines().findFirst().orElse("nothing"));
    }
    return answer;
  }

  private static Answer git(Path folder, String input, String... arguments) throws IOException {
    // Files in place of pipes, so that neither side can wait on the other.
    Path in = Files.writeString(Files.createTempFile("kiri-", ".in"), input);
    Path err = Files.createTempFile("kiri-", ".err");
    try {
      Process git = new ProcessBuilder(
              Stream.concat(Stream.of("git"), Stream.of(arguments)).toList())
          .directory(folder.toFile())
          .redirectInput(in.toFile())
          .redirectError(err.toFile())
          .start();
      byte[] out = git.getInputStream().readAllBytes();
      return new Answer(
          git.onExit().join().exitValue(), out, new String(Files.readAllBytes(err), UTF_8));
    } finally {
      Files.delete(in);
      Files.delete(err);
    }
  }

  private static List<String> split(Answer answer) {
    return Stream.of(answer.text().split("\0"))
        .filter(entry -> !entry.isEmpty())
        .toList();
  }
}
