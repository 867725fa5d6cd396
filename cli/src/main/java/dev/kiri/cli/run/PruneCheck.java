package dev.kiri.cli.run;

import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.odcs.ContractFiles;
import dev.kiri.contracts.odcs.ContractReader;

/** Refuses the prune of a project without contracts, which is almost always a wrong checkout. */
public final class PruneCheck {
  private PruneCheck() {}

  public static void requireAContract(OpenProject workspace, Planned planned) {
    if (planned.tally().calls() > 0
        && workspace.assets().count() == 0
        && !hasRetiredContract(workspace.project())) {
      throw new RefusedException(
          "the project has no contracts, so --prune would release all of its tables. Check 'contracts' in kiri.yml; if you do mean it, keep a contract and set its status to retired");
    }
  }

  /** The local catalog does not keep those. */
  private static boolean hasRetiredContract(Project project) {
    ContractReader reader =
        new ContractReader(project.governance(), project.environmentForContracts());
    return ContractFiles.find(project).stream()
        .anyMatch(file -> !reader.read(file.path(), file.read()).assets().isEmpty());
  }
}
