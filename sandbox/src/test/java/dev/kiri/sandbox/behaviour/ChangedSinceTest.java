package dev.kiri.sandbox.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.ProjectFolder;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.Shell;
import dev.kiri.sandbox.fixture.Spot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/** The filter that asks Git what changed. */
@MethodSource("dev.kiri.sandbox.behaviour.TargetUnderTest#oneOfEachType")
class ChangedSinceTest extends TargetScenario {
  @TempDir
  Path elsewhere;

  private ProjectFolder inRepository;

  @BeforeEach
  void commitTheShopInASubfolder() throws IOException, InterruptedException {
    inRepository = copyOfShop(elsewhere.resolve("data team"), catalog.environment());
    git("init", "-b", "main");
    commit();
  }

  @Test
  void keepsEditedAndUntrackedContractsAndWhatTheSettingsChange() {
    assertThat(changed().records()).isEmpty();
    inRepository.replace(ORDERS, "With VAT.", "Without VAT.");
    assertThat(changed().tables()).containsExactly("orders");
    catalog.createTable(new SeedTableName(catalog.name(), "gold", "costs"), List.of(ID));
    inRepository.write(
        "contracts/new one.yaml", contract("costs", "gold", "description: Costs.\n"));
    assertThat(changed().tables()).containsExactlyInAnyOrder("orders", "costs");
    inRepository.replace("kiri.yml", "sales@example.com", "shop@example.com");
    assertThat(changed().tables()).hasSize(4);
  }

  @Test
  void aPlanWrittenToAFileComesWithTheAdviceToApplyThatFile() {
    inRepository.replace(ORDERS, "With VAT.", "Without VAT.");

    assertThat(inRepository
            .plan("--changed-since", "HEAD", "-o", "plan.ndjson")
            .exits(0)
            .err())
        .contains("--plan plan.ndjson in place of --output and --changed-since");
  }

  @Test
  void reachesTheTableOfADeletedContractAndKeepsThatOfARenamedOne()
      throws IOException, InterruptedException {
    inRepository.pushHandingOver().exits(0);
    catalog.setComment(Spot.of(customer), "Drift that is not this change's.");
    catalog.setComment(Spot.of(orders), "Drift.");
    inRepository.delete(REVENUE);
    git("mv", "data team/" + ORDERS, "data team/contracts/moved.yaml");
    commit();

    assertThat(inRepository.verify("--changed-since", "HEAD~1").exits(1).findingLines())
        .containsExactlyInAnyOrder("extra revenue", "stale orders comment");
    inRepository
        .plan("--changed-since", "HEAD~1", "--prune", "-o", "plan.ndjson")
        .exits(0);
    inRepository.push("--plan", "plan.ndjson").exits(0);

    assertThat(catalog.tags(Spot.of(revenue))).isEmpty();
    assertThat(inRepository.verify().exits(1).findingLines())
        .containsExactly("stale orders comment", "stale customer comment");
  }

  @Test
  void tellsAShallowCloneWhatToFetch() throws IOException, InterruptedException {
    git("checkout", "-b", "change");
    inRepository.replace(ORDERS, "With VAT.", "Without VAT.");
    commit();
    git("clone", "--depth=1", elsewhere.toUri().toString(), "clone");
    ProjectFolder clone =
        new ProjectFolder(elsewhere.resolve("clone/data team"), catalog.environment());

    String advice = clone.plan("--changed-since", "origin/main").exits(2).err();
    new Shell(elsewhere.resolve("clone"))
        .read(advice.replaceFirst("(?s).*: (git .*) \\(with.*", "$1"));

    assertThat(clone.plan("--changed-since", "origin/main").exits(0).tables())
        .containsExactly("orders");
  }

  @Test
  void refusesWhatIsNoRevision() {
    assertThat(inRepository.plan("--changed-since", "mian").exits(2).err())
        .contains("no revision 'mian'");
    assertThat(inRepository.plan("--changed-since", "main...HEAD").exits(2).err())
        .contains("one revision");
  }

  private Run changed() {
    return inRepository.plan("--changed-since", "main").exits(0);
  }

  private void commit() throws IOException, InterruptedException {
    git("add", ".");
    git("commit", "-m", "Change");
  }

  private void git(String... arguments) throws IOException, InterruptedException {
    new Shell(elsewhere).read("git \"$@\"", (Object[]) arguments);
  }
}
