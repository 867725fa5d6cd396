package dev.kiri.sandbox.behaviour;

import dev.kiri.sandbox.fixture.Repository;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.Summary;
import org.junit.jupiter.api.BeforeEach;

/** The shop, governed and committed to {@code main}, with a branch for a pull request. */
abstract class PullRequestScenario extends TargetScenario {
  Repository repository;

  @BeforeEach
  void branchOffAGovernedShop() {
    project.pushHandingOver().exits(0);
    repository = new Repository(project);
    repository.git("switch", "-c", "change");
  }

  /** Plans the pull request, and keeps the plan where {@link #apply} looks for it. */
  Run review(String... options) {
    Run plan = project.kiri("catalog push --changed-since main --summary plan.md", options);
    project.write("plan.ndjson", plan.out());
    return plan;
  }

  Summary summary() {
    return new Summary(project.read("plan.md"));
  }

  /** Applies the reviewed plan as CI would, from a fresh checkout. */
  Run apply() {
    project.forgetLocalState();
    Run receipt = project.push("--plan", "plan.ndjson");
    project.write("receipt.ndjson", receipt.out());
    return receipt;
  }
}
