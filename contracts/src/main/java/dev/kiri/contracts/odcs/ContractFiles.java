package dev.kiri.contracts.odcs;

import static dev.kiri.contracts.yaml.Problems.quote;

import dev.kiri.contracts.FileErrors;
import dev.kiri.contracts.InvalidInputException;
import dev.kiri.contracts.Problem;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.waivers.WaiverFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Lists a project's contract files. What cannot be listed is an error, never an absence. */
public final class ContractFiles {
  private static final Pattern CONTRACT_NAME = Pattern.compile("(?is).*\\.(ya?ml|json)");
  /** Hidden entries, and what editors and merge tools leave behind. */
  private static final Pattern SKIPPED =
      Pattern.compile("(?s)[.#~].*|.*_(BACKUP|BASE|LOCAL|REMOTE)_\\d+\\.\\w+");

  private final Project project;
  private final Path root;
  private final Map<Object, ContractFile> byIdentity = new HashMap<>();
  private final List<Problem> problems = new ArrayList<>();

  private ContractFiles(Project project) {
    this.project = project;
    this.root = project.root().toAbsolutePath().normalize();
  }

  /**
   * Each file once, sorted by path.
   *
   * @throws InvalidInputException if an entry names nothing, or a folder cannot be read
   */
  public static List<ContractFile> find(Project project) {
    ContractFiles files = new ContractFiles(project);
    project.contracts().forEach(files::search);
    if (!files.problems.isEmpty()) {
      throw new InvalidInputException(files.problems);
    }
    return files.byIdentity.values().stream()
        .sorted(Comparator.comparing(ContractFile::path))
        .toList();
  }

  /** Whether a file, existing or not, would be one of the contracts of a project at this root. */
  public static Predicate<Path> wouldTakeIn(Project project, Path root) {
    List<Glob> globs =
        project.contracts().stream().map(entry -> new Glob(root, entry)).toList();
    return file -> hasContractName(file)
        && !file.endsWith(Project.FILE_NAME)
        && !isWaiverFile(file, root)
        && globs.stream()
            .anyMatch(glob ->
                file.startsWith(glob.base()) && glob.covers(file) && !isSkipped(glob.base(), file));
  }

  /** In any other folder, a file of that name can describe a table called waivers. */
  private static boolean isWaiverFile(Path file, Path root) {
    return file.endsWith(WaiverFile.NAME) && file.normalize().equals(root.resolve(WaiverFile.NAME));
  }

  private static boolean isSkipped(Path base, Path file) {
    return IntStream.range(base.getNameCount(), file.getNameCount())
        .anyMatch(depth -> SKIPPED.matcher(file.getName(depth).toString()).matches());
  }

  public static boolean hasContractName(Path file) {
    return CONTRACT_NAME.matcher(String.valueOf(file.getFileName())).matches();
  }

  /** The first entry of {@code contracts} that would take in a new file at any depth. */
  public static Path folderForNew(Project project) {
    Path root = project.root().toAbsolutePath().normalize();
    return project.contracts().stream()
        .map(entry -> new Glob(root, entry))
        .filter(glob -> !Files.isRegularFile(glob.base())
            && glob.covers(glob.base().resolve("catalog/schema/table.odcs.yaml")))
        .map(Glob::base)
        .findFirst()
        .orElseThrow(
            () -> new UsageException(
                "no entry of 'contracts' in kiri.yml is a folder that could take new contracts; add one"));
  }

  private void search(String entry) {
    Glob glob;
    try {
      glob = new Glob(root, entry);
    } catch (IllegalArgumentException e) {
      badEntry(entry, "is neither a path nor a glob");
      return;
    }
    if (Files.notExists(glob.base(), LinkOption.NOFOLLOW_LINKS)) {
      // Git keeps no empty folder, so the default one goes with its last contract.
      if (!project.contracts().equals(Project.DEFAULT_CONTRACTS)) {
        badEntry(entry, "does not exist");
      }
      return;
    }
    Walk walk = new Walk(glob);
    try {
      Files.walkFileTree(
          glob.base(), Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, walk);
    } catch (IOException e) {
      unreadable(glob.base(), FileErrors.describe(e));
    }
    if (!walk.matched && (glob.hasWildcards() || Files.isRegularFile(glob.base()))) {
      badEntry(entry, "matches no .yaml, .yml or .json file");
    }
  }

  private final class Walk extends SimpleFileVisitor<Path> {
    private final Glob glob;
    private boolean matched;

    Walk(Glob glob) {
      this.glob = glob;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
      return wanted(folder) ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
      String name = String.valueOf(file.getFileName());
      if (!wanted(file) || name.equals(Project.FILE_NAME) || isWaiverFile(file, root)) {
        return FileVisitResult.CONTINUE;
      }
      boolean contract = CONTRACT_NAME.matcher(name).matches() && glob.covers(file);
      matched |= contract;
      if (attributes.isSymbolicLink() && (contract || !name.contains("."))) {
        unreadable(file, "it is a link that leads nowhere");
      } else if (contract && !attributes.isRegularFile()) {
        unreadable(file, "it is not a regular file");
      } else if (contract) {
        add(new ContractFile(relative(file), file, attributes));
      }
      return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path path, IOException failure) {
      // A loop leads back to a folder that is being listed already.
      if (wanted(path) && !(failure instanceof FileSystemLoopException)) {
        unreadable(path, FileErrors.describe(failure));
      }
      return FileVisitResult.CONTINUE;
    }

    private boolean wanted(Path path) {
      return path.equals(glob.base())
          || (!SKIPPED.matcher(String.valueOf(path.getFileName())).matches() && glob.reaches(path));
    }
  }

  /** Of several ways to one file, the one without links wins, then the first by name. */
  private void add(ContractFile file) throws IOException {
    Object key = file.attributes().fileKey();
    Object identity = key != null ? key : file.location().toRealPath();
    ContractFile other = byIdentity.putIfAbsent(identity, file);
    if (other != null) {
      boolean direct = isDirect(file);
      if (direct == isDirect(other) ? file.path().compareTo(other.path()) < 0 : direct) {
        byIdentity.put(identity, file);
      }
    }
  }

  private boolean isDirect(ContractFile file) throws IOException {
    return file.location()
        .toRealPath()
        .equals(root.toRealPath().resolve(file.path()).normalize());
  }

  private String relative(Path path) {
    return root.relativize(path).toString().replace(File.separatorChar, '/');
  }

  private void badEntry(String entry, String fault) {
    problems.add(Problem.error(
        project.contractsAt(),
        "the 'contracts' entry " + quote(entry) + " " + fault,
        "correct or remove it; paths start from the folder of " + Project.FILE_NAME));
  }

  private void unreadable(Path path, String reason) {
    problems.add(Problem.error(
        project.contractsAt(),
        "'" + relative(path) + "' cannot be read: " + reason,
        "mend or remove it, since it may hold contracts"));
  }
}
