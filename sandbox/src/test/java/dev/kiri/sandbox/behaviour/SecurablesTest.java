package dev.kiri.sandbox.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.LiveSecurables;
import dev.kiri.sandbox.fixture.ProjectFolder;
import dev.kiri.sandbox.fixture.Pulled;
import dev.kiri.sandbox.fixture.Repository;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.SeedObject;
import dev.kiri.sandbox.fixture.Spot;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/** Catalogs, schemas, volumes and models, beside the shop's one table of orders. */
@MethodSource("dev.kiri.sandbox.behaviour.TargetUnderTest#oneOfEachType")
class SecurablesTest extends TargetScenario {
  private static final String SCHEMA = "contracts/schema.yaml";

  private LiveSecurables live;
  private SeedObject schema;
  private SeedObject volume;
  /** Those that the target can annotate. */
  private List<SeedObject> objects;

  private List<SeedObject> tagged;

  @BeforeEach
  void describeOneOfEachKind() {
    live = (LiveSecurables) catalog;
    SeedObject whole = new SeedObject("catalog", catalog.name());
    SeedObject model = new SeedObject("model", orders.toString());
    schema = new SeedObject("schema", catalog.name() + ".bronze");
    volume = new SeedObject("volume", orders.toString());
    objects = hasVolumes() ? List.of(whole, schema, volume, model) : List.of(schema);
    tagged = objects.subList(0, Math.min(objects.size(), target == TargetUnderTest.UNITY ? 2 : 3));
    project.delete(CUSTOMER);
    project.delete(REVENUE);
    Stream.of(whole, schema, volume, model).forEach(this::describe);
    if (hasVolumes()) {
      Stream.of(volume, model).forEach(live::create);
    }
  }

  @Test
  void aReviewedPlanWritesWhatTheTargetHasAPlaceForAndUndoTakesItBack() {
    objects.forEach(object -> project.replace(
        fileOf(object),
        "    tags:",
        "    customProperties: [{property: kiri.principal, value: %s}, {property: kiri.classification, value: internal}]\n    tags:"
            .formatted(principal)));
    List<LiveSecurables.State> before = states();
    Run plan = project.plan().exits(0);
    project.write("plan.ndjson", plan.out());
    assertThat(objectsIn(project.plan("--offline").exits(0).records()))
        .isEqualTo(objectsIn(plan.records()));

    project.forgetLocalState();
    project.pushWithReceipt("--plan", "plan.ndjson");

    assertThat(objects).allSatisfy(object -> {
      assertThat(live.state(object).comment()).isEqualTo("The " + object.kind() + ".");
      assertThat(live.state(object).owner()).isEqualTo(principal);
    });
    assertThat(tagged)
        .allSatisfy(object -> assertThat(live.state(object).tags())
            .contains(
                entry("kind", object.kind()),
                entry("kiri_project", MARK),
                entry("kiri_classification", "internal"),
                entry("kiri_owner", "sales@example.com")));
    assertThat(catalog.comment(Spot.of(orders))).isEqualTo("Orders as received.");
    assertThat(catalog.tags(Spot.of(orders))).doesNotContainKey("kind");
    List<JsonNode> findings = project.verify().exits(0).findings();
    assertThat(findings).allMatch(finding -> finding.path("kind").asText().equals("unsupported"));
    assertThat(kindsIn(findings))
        .isEqualTo(
            switch (target) {
              case UNITY -> Set.of("volume", "model");
              case ICEBERG -> Set.of("catalog", "volume", "model");
              default -> Set.of("model");
            });
    assertSendsNoWrite(() -> project.push().exits(0));

    // An owner is never cleared, and only Databricks gives each object one from the start.
    project.undo("--no-dry-run", "--accept-risk").exits(0);
    assertThat(states())
        .usingRecursiveFieldByFieldElementComparatorIgnoringFields(
            target == TargetUnderTest.DATABRICKS ? new String[0] : new String[] {"owner"})
        .isEqualTo(before);
  }

  @Test
  void filtersTellTheKindsOfOneNameApart() {
    new Repository(project);
    assertThat(kindsIn(project.plan("--type", "schema").exits(0).records()))
        .containsExactly("schema");
    assertThat(
            kindsIn(project.plan("--urn", "kiri:asset:schema:bronze").exits(0).records()))
        .containsExactly("schema");
    assertThat(
            kindsIn(project.plan("--urn", "kiri:asset:bronze:orders").exits(0).records()))
        .containsExactly("table");

    SeedObject edited = hasVolumes() ? volume : schema;
    project.replace(fileOf(edited), "The ", "Our ");
    assertThat(objectsIn(project.push("--changed-since", "main").exits(0).records()))
        .containsExactly(edited.toString());
    assertThat(live.state(edited).comment()).startsWith("Our ");
    project.replace("contracts/model.yaml", "The ", "Our ");
    assertThat(
            project.plan("--changed-since", "main", "--type", "model").exits(0).err())
        .doesNotContain("Drift");
    assertThat(catalog.comment(Spot.of(orders))).isEmpty();

    project.push("--type", "schema").exits(0);
    project.delete(SCHEMA);
    assertThat(objectsIn(project
            .push("--changed-since", "main", "--type", "schema", "--prune", "--accept-risk")
            .exits(0)
            .records()))
        .containsExactly(schema.toString());
    assertThat(live.state(schema).tags()).isEmpty();
  }

  @Test
  void aFreshCheckoutPrunesWhatIsNoLongerDescribedAndSparesOtherTeams() {
    live.setForeignTag(schema, "api_token", "hunter2hunter2");
    Run plan = project.plan().exits(0);
    assertThat(plan.out() + plan.err()).doesNotContain("hunter2");
    project.write("plan.ndjson", plan.out());
    live.setForeignTag(schema, "legal_hold", "yes");
    assertThat(project.push("--plan", "plan.ndjson").exits(0).out()).doesNotContain("hunter2");

    tagged.forEach(object -> project.delete(fileOf(object)));
    project.forgetLocalState();
    assertThat(objectsIn(findings("extra", project.verify().exits(1)))).isEqualTo(namesOf(tagged));
    project.push("--prune", "--accept-risk").exits(0);

    assertThat(tagged)
        .allSatisfy(object ->
            assertThat(live.state(object).tags()).doesNotContainKeys("kind", "kiri_project"));
    assertThat(live.foreignTag(schema, "api_token")).contains("hunter2hunter2");
    assertThat(live.foreignTag(schema, "legal_hold")).contains("yes");
    assertThat(catalog.tags(Spot.of(orders))).containsEntry("kiri_project", MARK);
    project.verify().exits(0);
    assertThat(project.filesUnder(".kiri")).noneMatch(file -> file.contains("hunter2"));
  }

  @Test
  void aCutRunIsFinishedByTheNextAndAHandWrittenCommentNeedsConsent() {
    objects.forEach(object -> live.setComment(object, "By hand."));
    assertSendsNoWrite(() -> assertThat(project.push().exitCode()).isNotZero());
    assertThat(project.plan().exits(0).risks())
        .hasSameSizeAs(objects)
        .allMatch(risk -> risk.startsWith("overwrites "));

    AtomicInteger writes = new AtomicInteger();
    catalog.refuseWrites(() -> writes.incrementAndGet() > 1);
    project.push("--type", "schema", "--accept-risk").exits(1);
    assertThat(live.state(schema).tags()).containsEntry("kiri_project", MARK);
    assertThat(objectsIn(findings("stale", project.verify().exits(1)))).contains(schema.toString());

    catalog.refuseWrites(() -> false);
    project.push("--accept-risk").exits(0);
    project.verify().exits(0);
    assertThat(live.state(schema).comment()).isEqualTo("The schema.");
  }

  @Test
  void twoProjectsShareASchemaThatOneOfThemGoverns(@TempDir Path folder) {
    SeedTableName stalls = new SeedTableName(catalog.name(), "bronze", "stalls");
    catalog.createTable(stalls, List.of(ID));
    project.push().exits(0);
    ProjectFolder mall = ProjectFolder.create(folder, "mall", catalog, "{layer}");
    mall.write("contracts/stalls.yaml", contract("stalls", "bronze", "description: Stalls.\n"));

    assertThat(mall.push("--prune").exits(0).tables()).containsExactly("stalls");
    assertSendsNoWrite(() -> project.push("--prune").exits(0));

    mall.write(SCHEMA, project.read(SCHEMA));
    assertSendsNoWrite(
        () -> assertThat(mall.push().exits(1).err()).contains("--take-over " + MARK));
    mall.push("--take-over", MARK, "--accept-risk").exits(0);
    assertThat(live.state(schema).tags()).containsEntry("kiri_project", "mall@test");
    assertThat(catalog.tags(Spot.of(orders))).containsEntry("kiri_project", MARK);
  }

  @Test
  void theSameFilesServeAnotherEnvironment() {
    catalog.createTable(new SeedTableName(catalog.name(), "test_bronze", "orders"), List.of(ID));
    project.addTargetKey("schema: \"{env}_{layer}\"");
    project.push("--type", "schema").exits(0);
    assertThat(live.state(new SeedObject("schema", catalog.name() + ".test_bronze"))
            .comment())
        .isEqualTo("The schema.");
    assertThat(live.state(schema).comment()).isEmpty();

    project.addTargetKey("catalog: prod");
    assertThat(objectsIn(project.plan("--offline").exits(0).records()))
        .containsAll(objects.stream()
            .map(object ->
                object.toString().replace(catalog.name(), "prod").replace("bronze", "test_bronze"))
            .toList());
  }

  @Test
  void adoptWritesTheirContractsOnlyWhenAsked() {
    objects.forEach(object -> live.setComment(object, "By hand."));
    project.delete("contracts");
    project.adopt(catalog, "--schema", "bronze").exits(0);
    assertThat(project.filesUnder("contracts")).hasSize(1);

    project
        .adopt(catalog, "--schema", "bronze", "--include", "catalogs,schemas,volumes,models")
        .exits(0);
    assertThat(project.filesUnder("contracts"))
        .filteredOn(file -> file.contains("By hand."))
        .hasSameSizeAs(objects);
    assertThat(project.push().exits(0).risks()).isEmpty();
    assertThat(project.verify().exits(0).findings())
        .allMatch(finding -> finding.path("kind").asText().equals("unsupported"));
    assertThat(live.state(schema).tags()).containsEntry("kiri_project", MARK);
  }

  @Test
  void pullReadsAVolumeAndForgetsItApartFromTheTableOfItsName() {
    assumeTrue(hasVolumes(), "this target has no volumes");
    live.setComment(volume, "Scans.");
    Pulled pulled = new Pulled(project);
    pulled.pull("--catalog", catalog.name());
    assertThat(pulled.document("volumes", orders).path("comment").asText()).isEqualTo("Scans.");

    live.dropVolume(orders);
    assertThat(pulled.pull("--catalog", catalog.name()).path("forgotten").asInt())
        .isOne();
    assertThat(pulled.ids("volumes")).isEmpty();
    assertThat(pulled.ids("tables")).contains(orders.toString());
    assertThat(objectsIn(findings("missing", project.verify("--type", "volume").exits(1))))
        .containsExactly(volume.toString());
  }

  private boolean hasVolumes() {
    return target != TargetUnderTest.ICEBERG;
  }

  private void describe(SeedObject object) {
    String name =
        Map.of("catalog", "shop", "schema", "bronze").getOrDefault(object.kind(), "orders");
    project.write(
        fileOf(object),
        contract(
                name,
                "bronze",
                "physicalType: %1$s\ndescription: The %1$s.\ntags: [\"kind:%1$s\"]\n"
                    .formatted(object.kind()))
            .replace("id: shop.", "id: " + object.kind() + "."));
  }

  private List<LiveSecurables.State> states() {
    return objects.stream().map(live::state).toList();
  }

  private static String fileOf(SeedObject object) {
    return "contracts/" + object.kind() + ".yaml";
  }

  private static List<JsonNode> findings(String kind, Run verify) {
    return verify.findings().stream()
        .filter(finding -> finding.path("kind").asText().equals(kind))
        .toList();
  }

  private static Set<String> namesOf(List<SeedObject> objects) {
    return objects.stream().map(SeedObject::toString).collect(Collectors.toSet());
  }

  private static Set<String> objectsIn(List<JsonNode> records) {
    return records.stream()
        .map(each -> kindOf(each) + " " + each.path("target_urn").asText())
        .collect(Collectors.toSet());
  }

  private static Set<String> kindsIn(List<JsonNode> records) {
    return records.stream().map(SecurablesTest::kindOf).collect(Collectors.toSet());
  }

  private static String kindOf(JsonNode record) {
    return record.required("object_kind").asText();
  }
}
