package dev.kiri.executor.adopt;

import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.odcs.ContractFiles;
import dev.kiri.contracts.text.Printable;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Gives adopted contracts their files. It never replaces one. */
final class AdoptedFiles {
  private final Path folder;
  private final Path root;
  private final WorkingTree tree;
  private final Consumer<String> warnings;
  private final Set<String> takenNames = new HashSet<>();

  AdoptedFiles(Project project, WorkingTree tree, Consumer<String> warnings) {
    this.tree = tree;
    this.folder = ContractFiles.folderForNew(project);
    this.root = project.root();
    this.warnings = warnings;
  }

  Path folder() {
    return folder;
  }

  /** False, after a warning, if a file is in the way. */
  boolean create(String desired, List<String> folders, String name, String ending, String yaml) {
    Path parent = folder;
    for (String inner : folders) {
      parent = parent.resolve(fileName(inner));
    }
    Path file = parent.resolve(fileName(name) + ending + ".odcs.yaml");
    // Names that differ only in case would be one file on many systems.
    for (int count = 2; !takenNames.add(Names.fold(file.toString())); count++) {
      file = parent.resolve(fileName(name) + "-" + count + ending + ".odcs.yaml");
    }
    boolean created = tree.create(file, yaml);
    if (!created) {
      warnings.accept(
          "%s: not adopted: %s is in the way".formatted(desired, root.relativize(file)));
    }
    return created;
  }

  /** Where spelling is lost, a hash keeps a later run's table from wanting the same file. */
  private static String fileName(String name) {
    String plain = Printable.cut(name.replaceAll("[^A-Za-z0-9_-]", "_"), 200);
    return plain.equals(name) ? name : plain + "-" + HexFormat.of().toHexDigits(name.hashCode());
  }
}
