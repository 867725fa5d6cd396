package dev.kiri.sandbox.release;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.kiri.sandbox.SeedColumn;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.Checkout;
import dev.kiri.sandbox.fixture.JsonText;
import dev.kiri.sandbox.fixture.ProjectFolder;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.Shell;
import dev.kiri.sandbox.fixture.Spot;
import dev.kiri.sandbox.fixture.Summary;
import dev.kiri.sandbox.unity.UnityCatalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The Action's scripts, with the real release, Git and catalog, and a stand-in for GitHub. */
@EnabledOnOs(OS.LINUX)
class ActionTest {
  private static final int OURS = 100;
  private static final int FORK = 200;
  private static final String PROJECT = "my $(project)";
  private static final String BEFORE_MERGE = "2026-03-01T10:00:00Z";
  private static final String MERGED = "2026-03-01T11:00:00Z";
  private static final String AFTER_MERGE = "2026-03-01T12:00:00Z";
  private static final String RUNS = "actions/workflows/9/runs";

  private static final String PULLS = "pulls?state=all&head=acme:";

  private static Path home;

  @TempDir
  Path folder;

  private final UnityCatalog catalog = new UnityCatalog();
  private FakeGitHub github;
  private ProjectFolder project;
  private Shell shell;
  private String base;

  /** A pull request that was planned, and what the Action would upload for it. */
  private record Pull(String head, String artifact, String plan) {}

  @BeforeAll
  static void unpack(@TempDir Path parent) throws Exception {
    home = Release.unpack(parent);
  }

  @BeforeEach
  void commitAGovernedProject() throws Exception {
    Path repository = Files.createDirectories(folder.resolve("repository"));
    project = ProjectFolder.create(repository.resolve(PROJECT), "platform", catalog, "sales");
    for (String table : List.of("customer", "orders")) {
      catalog.createTable(spot(table).table(), List.of(SeedColumn.of("id", "bigint")));
      describe(table, "Old");
    }
    project.push().exits(0);
    github = new FakeGitHub(folder.resolve("github"));
    github.answer("actions/runs/50", run(50, "push", "in_progress", MERGED));
    github.answer(RUNS, runs(run(50, "push", "in_progress", MERGED)));
    shell = new Shell(repository)
        .addToPath(home.resolve("bin"))
        .addToPath(folder.resolve("github"))
        .set("UC_HOST", UnityCatalog.PROXY.uri())
        .set("RUNNER_TEMP", folder)
        .set("GITHUB_EVENT_PATH", folder.resolve("event"))
        .set("GITHUB_OUTPUT", folder.resolve("output"))
        .set("GITHUB_STEP_SUMMARY", folder.resolve("summary"))
        .set("GITHUB_SERVER_URL", "https://github.example.com")
        .set("GITHUB_REPOSITORY", FakeGitHub.REPOSITORY)
        .set("GITHUB_REPOSITORY_ID", OURS)
        .set("GITHUB_REF_NAME", "main")
        .set("GITHUB_RUN_ID", 50)
        .set("GITHUB_RUN_ATTEMPT", 1)
        .set("KIRI_TARGET", "test")
        .set("KIRI_PROJECT", PROJECT)
        .set("KIRI_ALL", false)
        .set("KIRI_PRUNE", true);
    base = shell.read("git init -q -b main; git add .; git commit -qm Start; git rev-parse HEAD");
  }

  @Test
  void plansOnlyWhatChangedInAShallowCheckoutAndKeepsOneCommentOfItsOwn() throws Exception {
    catalog.setComment(spot("orders"), "Drift");
    describe("customer", "New");
    merge(7, OURS);
    shell.read("git rev-parse HEAD^1 HEAD^2 >.git/shallow");

    action("plan").exits(0);
    String comment = github.lastComment();
    assertThat(comment).contains("New", shell.read("git rev-parse HEAD^2")).doesNotContain("Drift");

    github.answer(
        "issues/7/comments",
        "[%s, %s]"
            .formatted(
                comment(1, "someone", comment),
                comment(2, "github-actions[bot]", "<!-- kiri-plan other -->")),
        "[%s]".formatted(comment(3, "github-actions[bot]", comment)));
    shell.set("KIRI_ALL", true);
    action("plan").exits(0);
    assertThat(github.writes())
        .containsExactly("POST issues/7/comments", "PATCH issues/comments/3");
    assertThat(github.lastComment()).contains("New", "Drift");
    assertThat(catalog.comment(spot("customer"))).isEqualTo("Old");
  }

  @Test
  void plansAForkOfflineAndKeepsNoPlan() throws Exception {
    describe("customer", "From a fork");
    merge(7, FORK);
    shell.set("UC_HOST", "");

    action("plan").exits(0);

    assertThat(Files.readString(folder.resolve("summary")))
        .contains("From a fork")
        .containsIgnoringCase("offline");
    assertThat(github.writes()).isEmpty();
    assertThat(outputs()).isEmpty();
  }

  @Test
  void aBrokenContractReplacesTheCommentAndLeavesNoPlan() throws Exception {
    project.write("contracts/customer.odcs.yaml", "schema: [");
    merge(7, OURS);

    action("plan").exits(2);

    assertThat(github.lastComment()).contains("could not plan");
    assertThat(outputs()).isEmpty();
  }

  @Test
  void appliesThePlansOfAllPullRequestsInOnePushAndKeepsTheReceipt() throws Exception {
    Pull first = planAndMerge(7, "customer");
    Pull second = planAndMerge(8, "orders");
    offer(first, artifact(1, first.head(), OURS, BEFORE_MERGE, false));
    offer(second, artifact(2, second.head(), OURS, BEFORE_MERGE, false));
    github.storeArtifact(1, first.plan());
    github.storeArtifact(2, second.plan());
    project.forgetLocalState();

    apply().exits(0);

    assertThat(catalog.comment(spot("customer"))).isEqualTo("New");
    assertThat(catalog.comment(spot("orders"))).isEqualTo("New");
    assertThat(Path.of(outputs().get("path"))).isDirectoryContaining("glob:**.ndjson");
  }

  @Test
  void aNewColumnIsPendingUntilTheJobRunsAgainAndDriftBesideItFailsNothing() throws Exception {
    SeedTableName customer = spot("customer").table();
    String contract = "contracts/customer.odcs.yaml";
    project.write(
        contract,
        project.read(contract) + "    properties: [{name: id}, {name: email, tags: [pii]}]\n");
    catalog.setComment(spot("customer"), "Legal hold");
    Pull pull = planAndMerge(7);
    offer(pull, artifact(1, pull.head(), OURS, BEFORE_MERGE, false));
    github.storeArtifact(1, pull.plan());

    assertThat(new Summary(github.lastComment()).section("Pending")).contains("email");
    Run early = apply().exits(0);
    assertThat(early.out() + early.err()).contains("Pending", "email");

    catalog.reshape(
        customer, List.of(SeedColumn.of("id", "bigint"), SeedColumn.of("email", "string")));
    apply().exits(0);

    assertThat(catalog.tags(Spot.of(customer, "email"))).containsEntry("kiri_is_pii", "true");
    assertThat(catalog.comment(spot("customer"))).isEqualTo("Legal hold");
  }

  @Test
  void appliesNoPlanThatIsAForksOutdatedExpiredUnseenOrStale() throws Exception {
    Pull pull = planAndMerge(7, "customer");
    for (int id = 1; id <= 5; id++) {
      github.storeArtifact(id, pull.plan());
    }
    offer(
        pull,
        artifact(1, pull.head(), FORK, BEFORE_MERGE, false),
        artifact(2, base, OURS, BEFORE_MERGE, false),
        artifact(3, pull.head(), OURS, BEFORE_MERGE, true),
        artifact(4, pull.head(), OURS, AFTER_MERGE, false));
    int writes = catalog.writeCount();

    assertThat(apply().exits(4).err())
        .contains("Pull request 7 has no reviewed plan", "were not applied");

    offer(pull, artifact(5, pull.head(), OURS, BEFORE_MERGE, false));
    catalog.setComment(spot("customer"), "Edited meanwhile");
    assertThat(apply().exits(4).err()).contains("stale, and nothing was written");
    assertThat(catalog.writeCount()).isEqualTo(writes);
  }

  @Test
  void aDirectPushPassesOnlyWhileItTouchesNoContractAndGitHubAnswers() throws Exception {
    catalog.setComment(spot("orders"), "Drift");
    String commit = "git add .; git commit -qm Direct; git rev-parse HEAD";
    project.write("notes.txt", "No contract");
    String notes = shell.read(commit);
    assertThat(apply().exitCode()).isNotZero();
    github.answer("commits/" + notes + "/pulls", "[]");
    apply().exits(0);

    describe("customer", "Unreviewed");
    github.answer("commits/" + shell.read(commit) + "/pulls", "[]");
    apply().exits(4);
    assertThat(catalog.comment(spot("customer"))).isEqualTo("Old");
  }

  @Test
  void waitsForEarlierMergesOnlyAndGivesUpAloud() throws Exception {
    String others = String.join(
        ",",
        run(47, "push", "completed", BEFORE_MERGE),
        run(48, "pull_request", "in_progress", BEFORE_MERGE),
        run(40, "push", "in_progress", AFTER_MERGE),
        run(50, "push", "in_progress", MERGED),
        run(51, "push", "queued", MERGED));
    String busy = runs(others, run(49, "push", "queued", MERGED));
    github.answer(RUNS, busy);
    github.answer("later", runs(others));
    shell.set("NOW", github.file(RUNS)).set("LATER", github.file("later"));

    Shell.writeProgram(github.file("sleep"), "cp \"$LATER\" \"$NOW\"");
    assertThat(action("await-turn").exits(0).out()).isEqualTo("Waiting for run 49\n");

    github.answer(RUNS, busy);
    Shell.writeProgram(github.file("sleep"), "");
    assertThat(action("await-turn").exits(1).err())
        .contains("::error::Nothing was applied, as run 49");
  }

  @Test
  void verifyFailsOnDriftAndTheRunnerReadsItsTextAsText() throws Exception {
    catalog.setComment(spot("orders"), "Drifted ##[error]");

    Run run = action("verify").exits(1);

    assertThat(Files.readString(folder.resolve("summary"))).contains("Drifted");
    assertThat(run.out()).contains("Drifted");
    assertThat(run.out().replaceAll("(?s)::stop-commands::(\\w{32})\n.*?\n::\\1::\n", ""))
        .isEmpty();
  }

  @Test
  void proposesAnEditOnceAndClosesItOnlyWhenTheCatalogIsKnownToAgree() throws Exception {
    String branch = addOrigin();
    project.write("notes.txt", "Committed");
    shell.read("git add .; git commit -qm Notes");
    project.write("notes.txt", "Left by an earlier step");
    catalog.setComment(spot("orders"), "Ask @steward ##[error]");

    Run first = action("propose").exits(0);

    String tip = shell.read("git -C ../origin rev-parse $1", branch);
    assertThat(shell.read("git diff --numstat HEAD $1", tip))
        .isEqualTo("1\t1\t" + PROJECT + "/contracts/orders.odcs.yaml");
    assertThat(shell.read("git diff --name-only HEAD")).isEqualTo(PROJECT + "/notes.txt");
    assertThat(github.lastComment()).contains("starts no workflows");
    assertThat(github.lastComment().lines().filter(line -> line.contains("orders")))
        .isNotEmpty()
        .allMatch(line -> line.startsWith("    "));
    assertThat(first.out().replaceAll("(?s)::stop-commands::(\\w{32})\n.*?\n::\\1::\n", ""))
        .doesNotContain("orders");
    assertThat(shell.read("cat .git/config")).doesNotContain("extraheader", "gh-secret");

    answerPulls(branch, "open", tip, null);
    shell.read("git commit -qam 'The base moves on'");
    action("propose").exits(0);
    assertThat(shell.read("git -C ../origin rev-parse $1", branch)).isEqualTo(tip);

    catalog.setComment(spot("orders"), "Old");
    Shell.writeProgram(github.file("kiri"), "exit 3");
    action("propose").exits(3);
    assertThat(github.writes()).containsExactly("POST pulls", "PATCH pulls/7");
    Files.delete(github.file("kiri"));
    assertThat(action("propose").exits(0).out()).contains("pull request 7 was closed");
    assertThat(github.file("body")).content().contains("\"closed\"");
  }

  @Test
  void replacesItsOwnProposalButNotAPersonsCommitUntilThatIsMerged() throws Exception {
    String branch = addOrigin();
    String readTip = "git -C ../origin rev-parse " + branch;
    String readEdits = "git diff HEAD $(" + readTip + ")";
    Shell.writeProgram(
        github.file("kiri"),
        "echo \"# $EDIT\" >>\"$KIRI_PROJECT/contracts/orders.odcs.yaml\"; exit 1");
    shell.set("EDIT", "Monday");
    action("propose").exits(1);
    answerPulls(branch, "open", shell.read(readTip), null);
    shell.set("EDIT", "Tuesday");
    action("propose").exits(1);
    assertThat(shell.read(readEdits)).contains("Tuesday").doesNotContain("Monday");

    shell.read(
        "git switch -q $1; git commit -q --amend -m Reworded; git push -qf; git switch -q main",
        branch);
    String amended = shell.read(readTip);
    shell.set("EDIT", "Wednesday");
    assertThat(action("propose").exits(1).err()).contains("Someone has committed");
    assertThat(shell.read(readTip)).isEqualTo(amended);

    answerPulls(branch, "closed", amended, MERGED);
    action("propose").exits(1);
    assertThat(shell.read(readEdits)).contains("Wednesday");
    assertThat(github.writes()).containsExactly("POST pulls", "PATCH pulls/7", "POST pulls");
  }

  @Test
  void aCommandRunsOnlyOnItsOwnEvent() throws Exception {
    shell.set("RUNNER_OS", "Linux").set("RUNNER_ARCH", "X64");
    shell.set("KIRI_COMMAND", "plan").set("GITHUB_EVENT_NAME", "pull_request_target");
    assertThat(action("prepare").exits(2).err()).contains("only on the pull_request event");
    shell.set("KIRI_COMMAND", "apply").set("GITHUB_EVENT_NAME", "pull_request");
    assertThat(action("prepare").exits(2).err()).contains("only on the push event");
    shell.set("KIRI_COMMAND", "../install");
    assertThat(action("prepare").exits(2).err()).contains("plan, apply, verify or propose");
    shell.set("KIRI_COMMAND", "propose");
    assertThat(action("prepare").exits(2).err()).contains("only on the schedule");

    shell.set("KIRI_COMMAND", "plan");
    action("prepare").exits(0);
    assertThat(outputs().get("cache-key")).matches("kiri-Linux-X64-[0-9a-f]{40}");
  }

  @Test
  void aCachedKiriIsPutOnThePath() throws Exception {
    shell.set("KIRI_PREFIX", home).set("GITHUB_PATH", folder.resolve("path"));

    action("setup").exits(0);

    assertThat(folder.resolve("path")).hasContent(home + "/bin");
  }

  @Test
  void noStepPastesAnExpressionIntoItsScript() throws Exception {
    assertThat(new YAMLMapper()
            .readTree(Checkout.ROOT.resolve("action.yml").toFile())
            .findValuesAsText("run"))
        .isNotEmpty()
        .noneMatch(script -> script.contains("${{"));
  }

  /** Gives the branch that propose uses, which has no pull request yet. */
  private String addOrigin() throws Exception {
    shell.set("GH_TOKEN", "gh-secret");
    shell.read("git clone -q --bare . ../origin; git remote add origin ../origin");
    String branch = "kiri-propose-"
        + shell.read(
            "bash -c 'source \"$0\"; key' \"$1\"", Checkout.ROOT.resolve("action/common.sh"));
    github.answer(PULLS + branch, "[]");
    return branch;
  }

  private void answerPulls(String branch, String state, String head, String merged)
      throws IOException {
    github.answer(PULLS + branch, """
        [{"number": 8, "state": "open", "head": {"repo": {"id": %d}}},
         {"number": 7, "state": "%s", "merged_at": %s, "base": {"ref": "main"},
          "head": {"sha": "%s", "repo": {"id": %d}}}]
        """.formatted(
            FORK, state, merged == null ? null : JsonText.quote(merged), head, OURS));
  }

  private Run action(String script) throws Exception {
    Files.writeString(folder.resolve("output"), "");
    return shell.run("\"$1\"", Checkout.ROOT.resolve("action").resolve(script));
  }

  private Map<String, String> outputs() throws IOException {
    return Files.readAllLines(folder.resolve("output")).stream()
        .map(line -> line.split("=", 2))
        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
  }

  /** Commits the edits on a branch and merges it, as GitHub does for a pull request's checkout. */
  private String merge(int number, int headRepository) throws Exception {
    String head = shell.read(
        "git switch -qc $1; git add .; git commit -qm Edit; git switch -q main; git merge -q --no-ff -m Merge $1; git rev-parse $1",
        "pull-" + number);
    Files.writeString(folder.resolve("event"), """
        {"repository": {"id": %d}, "sender": {"login": "someone"},
         "pull_request": {"number": %d, "head": {"sha": "%s", "repo": {"id": %d}}}}
        """.formatted(OURS, number, head, headRepository));
    github.answer("issues/" + number + "/comments", "[]");
    return head;
  }

  private Pull planAndMerge(int number, String table) throws Exception {
    describe(table, "New");
    return planAndMerge(number);
  }

  private Pull planAndMerge(int number) throws Exception {
    String head = merge(number, OURS);
    action("plan").exits(0);
    github.answer("commits/" + shell.read("git rev-parse HEAD") + "/pulls", """
        [{"number": 99, "merged_at": null, "base": {"ref": "main"}, "head": {"sha": "open"}},
         {"number": %d, "merged_at": "%s", "base": {"ref": "main"}, "head": {"sha": "%s"}}]
        """.formatted(
            number, MERGED, head));
    return new Pull(
        head, outputs().get("artifact"), Files.readString(Path.of(outputs().get("path"))));
  }

  private Run apply() throws Exception {
    Files.writeString(folder.resolve("event"), "{\"before\": \"%s\"}".formatted(base));
    shell.set("GITHUB_SHA", shell.read("git rev-parse HEAD"));
    return action("apply");
  }

  private void offer(Pull pull, String... artifacts) throws IOException {
    github.answer(
        "actions/artifacts&name=" + pull.artifact(),
        "{\"artifacts\": [%s]}".formatted(String.join(",", artifacts)));
  }

  private static String artifact(
      int id, String head, int repository, String created, boolean expired) {
    return """
        {"id": %d, "created_at": "%s", "expired": %s,
         "workflow_run": {"head_sha": "%s", "head_repository_id": %d}}
        """.formatted(id, created, expired, head, repository);
  }

  private static String comment(int id, String author, String body) {
    return "{\"id\": %d, \"user\": {\"login\": \"%s\"}, \"body\": %s}"
        .formatted(id, author, JsonText.quote(body));
  }

  private static String run(int id, String event, String status, String started) {
    return """
        {"id": %d, "workflow_id": 9, "head_branch": "main", "event": "%s", "status": "%s", "run_started_at": "%s"}
        """.formatted(id, event, status, started);
  }

  private static String runs(String... runs) {
    return "{\"workflow_runs\": [%s]}".formatted(String.join(",", runs));
  }

  private Spot spot(String table) {
    return Spot.of(new SeedTableName(catalog.name(), "sales", table));
  }

  private void describe(String table, String description) {
    project.write("contracts/" + table + ".odcs.yaml", """
        apiVersion: v3.1.0
        kind: DataContract
        id: %1$s
        version: 1.0.0
        status: active
        schema:
          - name: %1$s
            description: %2$s
        """.formatted(table, description));
  }
}
