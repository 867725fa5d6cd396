package dev.kiri.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Adopting, reviewing and undoing, on every target. A subclass supplies the catalog. */
abstract class GitOpsBehaviour extends ShopScenario {
  private static final List<String> AWKWARD = List.of(
      "null",
      "no",
      "08",
      "1e3",
      "~",
      "- ",
      ": ",
      " #",
      "'",
      "\"",
      "\\",
      "\n",
      "\n\n[sv] ",
      "\r\n",
      "\t",
      "  ",
      "${HOME}",
      "{layer}",
      "&a ",
      "*a",
      "!!",
      "|",
      "%",
      "---",
      "`",
      "å😀",
      "\u0085",
      "\u2028",
      "\u00a0",
      "\033[31m",
      "word");

  @TempDir
  Path elsewhere;

  /** Asks before each of kiri's writes whether to refuse it. */
  abstract void refuseWrites(BooleanSupplier refuses);

  Run adopt(ProjectFolder folder, String... options) {
    return folder.kiri("catalog adopt --catalog " + catalog.name(), options);
  }

  Run undo(String... options) {
    return project.kiri("catalog undo receipt.ndjson", options);
  }

  void pushWithReceipt(String... options) {
    project.write("receipt.ndjson", project.push(options).exits(0).out());
  }

  ProjectFolder emptyProject() {
    return ProjectFolder.create(elsewhere, "shop", catalog, "{layer}");
  }

  JsonNode adopted(ProjectFolder folder, TableName table) throws IOException {
    return new YAMLMapper()
        .readTree(folder.read("contracts/%s/%s/%s.odcs.yaml"
            .formatted(table.catalog(), table.schema(), table.table())))
        .at("/schema/0");
  }

  static void assertValidOdcs(ProjectFolder folder) throws IOException {
    Schema odcs = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2019_09)
        .getSchema(Files.readString(Checkout.shared("odcs/odcs-json-schema-v3.1.0.json")));
    assertThat(folder.filesUnder("contracts"))
        .isNotEmpty()
        .allSatisfy(contract -> assertThat(odcs.validate(new YAMLMapper().readTree(contract)))
            .as(contract)
            .isEmpty());
  }

  static void assertOnlyBookkeepingIsPlanned(ProjectFolder folder) {
    assertThat(folder.plan().exits(0).changes()).isNotEmpty().allSatisfy(change -> {
      assertThat(change.path("field").asText()).as("%s", change).startsWith("tag:kiri_");
      assertThat(change.path("risk").isNull()).as("%s", change).isTrue();
    });
  }

  /** The shop's comments, tags and lineage, as read without kiri. */
  List<String> annotations() {
    return Stream.of(
            Spot.of(orders),
            Spot.of(orders, "amount"),
            Spot.of(customer),
            email,
            Spot.of(customer, "id"),
            Spot.of(customer, "note"),
            Spot.of(revenue))
        .map(spot ->
            spot + " " + catalog.comment(spot) + catalog.tags(spot) + catalog.upstream(spot))
        .toList();
  }

  @Nested
  class Adopting {
    @Test
    void describesShapeCommentsAndOwnerSoThatOnlyBookkeepingIsPushed() throws IOException {
      catalog.setOwner(orders, principal);
      TableName visits = new TableName(catalog.name(), "web", "visits");
      catalog.createTable(
          visits, List.of(SeedColumn.of("pages", "array<struct<url:string>>", Json.parse("""
          {"type": "array", "containsNull": true, "elementType": {"type": "struct", "fields": [
            {"name": "url", "type": "string", "nullable": true, "metadata": {"comment": "As typed."}}]}}"""))));
      ProjectFolder fresh = emptyProject();

      assertSendsNoWrite(
          () -> assertThat(adopt(fresh).exits(0).err()).contains("Adopted 4 tables"));

      assertThat(adopted(fresh, customer).path("properties"))
          .isEqualTo(Json.parse("""
          [{"name": "id", "logicalType": "integer", "physicalType": "%s", "required": true},
           {"name": "email", "logicalType": "string", "physicalType": "string"},
           {"name": "note", "logicalType": "string", "physicalType": "string", "description": "Written by hand."},
           {"name": "country", "logicalType": "string", "physicalType": "string", "partitioned": true, "partitionKeyPosition": 1}]""".formatted(catalog.typeName("bigint"))));
      assertThat(adopted(fresh, visits)
              .at("/properties/0/items/properties/0/description")
              .asText())
          .isEqualTo("As typed.");
      assertThat(adopted(fresh, orders).toString())
          .contains("kiri.owner", principal)
          .doesNotContain("principal");
      assertThat(fresh.kiri("catalog import --strict").exits(0).err())
          .contains(
              "Coverage of 8 columns: 0 (0%) classified, 1 (12%) described, 0 (0%) approved.");
      assertOnlyBookkeepingIsPlanned(fresh);
      fresh.push().exits(0);
      assertThat(fresh.verify().exits(0).findings()).isEmpty();
      assertValidOdcs(fresh);
    }

    @Test
    void keepsAwkwardNamesAndCommentsExactly() throws IOException {
      Random random = new Random(4);
      List<String> names = Stream.concat(
              Stream.of(
                  "null",
                  "true",
                  "no",
                  "y",
                  "08",
                  "1e3",
                  "0x1F",
                  "2024-01-01",
                  "first name",
                  "a.b",
                  "a#b",
                  "a: b",
                  "it's",
                  "q\"",
                  "*a",
                  "${HOME}",
                  "År",
                  "<<",
                  "~",
                  "-"),
              IntStream.range(0, 150).mapToObj(index -> "c" + index))
          .toList();
      List<SeedColumn> columns = names.stream()
          .map(name -> SeedColumn.of(name, "string")
              .withComment(random
                  .ints(1 + random.nextInt(5), 0, AWKWARD.size())
                  .mapToObj(AWKWARD::get)
                  .collect(joining())))
          .toList();
      TableName table = new TableName(catalog.name(), "no", "null");
      catalog.createTable(table, columns);
      ProjectFolder fresh = emptyProject();

      adopt(fresh, "--schema", "no").exits(0);

      assertThat(adopted(fresh, table)
              .path("properties")
              .valueStream()
              .map(column -> List.of(
                  column.path("name").asText(), column.path("description").asText())))
          .containsExactlyElementsOf(columns.stream()
              .map(column -> List.of(column.name(), column.comment().stripTrailing()))
              .toList());
      assertThat(fresh.filesUnder("contracts")).singleElement().asString().contains("name: \"08\"");
      assertOnlyBookkeepingIsPlanned(fresh);
      fresh.push().exits(0);
      assertThat(fresh.verify().exits(0).findings()).isEmpty();
      // Once the table is governed, what looks like another language is split off.
      fresh.delete("contracts");
      adopt(fresh, "--schema", "no").exits(0);
      assertThat(fresh.plan().exits(0).changes()).isEmpty();
      assertValidOdcs(fresh);
    }

    @Test
    void givesBackWhatKiriAlreadyGoverns() throws IOException {
      project.push().exits(0);
      ProjectFolder fresh = emptyProject();

      adopt(fresh).exits(0);

      assertThat(fresh.plan().exits(0).changes()).isEmpty();
      JsonNode table = adopted(fresh, customer);
      assertThat(table.path("description").asText()).isEqualTo("One row per customer.");
      assertThat(table.path("customProperties").findValuesAsText("sv"))
          .containsExactly("En rad per köpare.");
      assertThat(table.at("/properties/1/classification").asText()).isEqualTo("confidential");
      assertThat(table.at("/properties/1/customProperties").toString())
          .contains("approved", "[\"contact\",\"identity\"]");
      assertValidOdcs(fresh);
    }

    @Test
    void givesBackThePushedExample(@TempDir Path folder) throws IOException {
      Stream.of(orders, customer, revenue).forEach(catalog::dropTable);
      ExampleEstate.relations(Checkout.EXAMPLE, catalog.name())
          .forEach(relation -> catalog.createTable(relation.name(), relation.columns()));
      ProjectFolder example = ProjectFolder.create(folder, "shop", catalog, "{layer}");
      String settings = Files.readString(Checkout.EXAMPLE.resolve("kiri.yml"));
      example.write(
          "kiri.yml",
          example.read("kiri.yml") + "domains: "
              + new YAMLMapper().readTree(settings).path("domains") + "\n");
      example.addTargetKey("manage: [comments, tags, lineage]");
      for (Path contract : ExampleEstate.contractsIn(Checkout.EXAMPLE.resolve("contracts"))) {
        example.write(Checkout.EXAMPLE.relativize(contract).toString(), Files.readString(contract));
      }
      example.push().exits(0);
      ProjectFolder fresh = emptyProject();

      adopt(fresh).exits(0);

      fresh.kiri("catalog import --strict").exits(0);
      assertThat(fresh.plan("--prune").exits(0).changes()).isEmpty();
      assertValidOdcs(fresh);
    }

    @Test
    void neitherDescribesATableTwiceNorReplacesAFile() {
      project.delete(REVENUE);
      String file = "contracts/" + catalog.name() + "/gold/revenue.odcs.yaml";
      String other = contract("feed", "source", "description: Not the table.\n");
      project.write(file, other);

      assertThat(adopt(project).exits(1).err()).contains("is in the way", "2 already described");

      assertThat(project.read(file)).isEqualTo(other);
      assertThat(project.filesUnder("contracts")).hasSize(3);
    }

    @Test
    void writesTheSameBytesEachTime() {
      ProjectFolder fresh = emptyProject();
      adopt(fresh).exits(0);
      List<String> first = fresh.filesUnder("contracts");
      fresh.delete("contracts");

      adopt(fresh).exits(0);

      assertThat(adopt(fresh).exits(0).err()).contains("Adopted 0 tables", "3 already described");
      assertThat(fresh.filesUnder("contracts")).containsExactlyInAnyOrderElementsOf(first);
    }

    @Test
    void leavesOutATableWhoseContractWouldBlockEveryPush() {
      catalog.createTable(
          new TableName(catalog.name(), "bronze", "sheet"),
          List.of(SeedColumn.of("amount ", "string")));
      ProjectFolder fresh = emptyProject();

      assertThat(adopt(fresh).exits(1).err()).contains("the column 'amount '", "Adopted 3 tables");

      assertOnlyBookkeepingIsPlanned(fresh);
    }

    @Test
    void refusesASchemaThatIsNotThere() {
      assertThat(adopt(emptyProject(), "--schema", "silvr").exits(2).err())
          .contains("did you mean 'silver'");
    }
  }

  @Nested
  class ChangedSince {
    private ProjectFolder inRepository;

    @BeforeEach
    void commitTheShopInASubfolder() throws IOException {
      inRepository = new ProjectFolder(elsewhere.resolve("data team"), catalog.environment());
      Stream.of("kiri.yml", ORDERS, CUSTOMER, REVENUE)
          .forEach(file -> inRepository.write(file, project.read(file)));
      git("init", "-b", "main");
      commit();
    }

    @Test
    void keepsEditedAndUntrackedContractsAndEverythingOnceTheSettingsDiffer() {
      assertThat(changed().records()).isEmpty();
      inRepository.replace(ORDERS, "With VAT.", "Without VAT.");
      assertThat(changed().tables()).containsExactly("orders");
      catalog.createTable(new TableName(catalog.name(), "gold", "costs"), List.of(ID));
      inRepository.write(
          "contracts/new one.yaml", contract("costs", "gold", "description: Costs.\n"));
      assertThat(changed().tables()).containsExactlyInAnyOrder("orders", "costs");
      inRepository.replace("kiri.yml", "sales@example.com", "shop@example.com");
      assertThat(changed().tables()).hasSize(4);
    }

    @Test
    void reachesTheTableOfADeletedContractAndKeepsThatOfARenamedOne() throws IOException {
      inRepository.push().exits(0);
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
          .containsExactly("stale customer comment");
    }

    @Test
    void tellsAShallowCloneWhatToFetch() throws IOException {
      git("checkout", "-b", "change");
      inRepository.replace(ORDERS, "With VAT.", "Without VAT.");
      commit();
      git("clone", "--depth=1", elsewhere.toUri().toString(), "clone");
      ProjectFolder clone =
          new ProjectFolder(elsewhere.resolve("clone/data team"), catalog.environment());

      String advice = clone.plan("--changed-since", "origin/main").exits(2).err();
      git(advice.replaceFirst("(?s).*: git (.*) \\(with.*", "-C clone $1").split(" "));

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

    private void commit() throws IOException {
      git("add", ".");
      git("-c", "user.name=Shop", "-c", "user.email=shop@example.com", "commit", "-m", "Change");
    }

    private void git(String... arguments) throws IOException {
      ProcessBuilder builder = new ProcessBuilder(
              Stream.concat(Stream.of("git"), Stream.of(arguments)).toList())
          .directory(elsewhere.toFile())
          .redirectErrorStream(true);
      builder.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
      builder
          .environment()
          .putAll(Map.of("GIT_CONFIG_GLOBAL", "/dev/null", "GIT_CONFIG_NOSYSTEM", "1"));
      Process git = builder.start();
      String said = new String(git.getInputStream().readAllBytes(), UTF_8);
      assertThat(git.onExit().join().exitValue()).as(said).isZero();
    }
  }

  @Nested
  class Reviewing {
    @Test
    void appliesTheReviewedPlanWithItsRisksAndTakesNoRequestFromIt() {
      catalog.setComment(email, "By hand.");
      Run plan = project.plan("--summary", "plan.md").exits(0);
      project.write("plan.ndjson", plan.out().replace("/api/", "/elsewhere/"));

      Run receipt = project.push("--plan", "plan.ndjson").exits(0);

      assertThat(receipt.changes()).isEqualTo(plan.changes());
      assertThat(project.read("plan.md"))
          .containsSubsequence(
              "1 risky",
              "Risky changes",
              "By hand.",
              "### Changes",
              "Downstream",
              "kiri:asset:gold:revenue");
      assertInStep();
    }

    @Test
    void refusesAStalePlanWholeAndNamesWhatMoved() {
      project.plan("-o", "plan.ndjson").exits(0);
      catalog.setComment(email, "Meanwhile.");
      project.replace(ORDERS, "With VAT.", "Without VAT.");

      assertSendsNoWrite(() -> assertThat(
              project.push("--plan", "plan.ndjson", "--accept-risk").exits(4).err())
          .contains(
              "customer#email comment",
              "Meanwhile.",
              "orders#amount comment",
              "2 changes not reviewed"));
    }

    @Test
    void resumesAPlanThatWasCutAtEveryOtherCall() {
      project.addTargetKey("concurrency: 1");
      int calls = project.plan().exits(0).records().size();
      project.plan("-o", "plan.ndjson").exits(0);
      AtomicInteger writes = new AtomicInteger();
      refuseWrites(() -> writes.incrementAndGet() > 2);

      Run run = project.push("--plan", "plan.ndjson").exits(1);
      for (int again = 0; again < calls && run.exitCode() == 1; again++) {
        writes.set(0);
        run = project.push("--plan", "plan.ndjson");
      }

      run.exits(0);
      assertInStep();
    }

    @Test
    void refusesAPlanForAnotherTargetOrHost() {
      String plan = project.plan().exits(0).out();
      project.write("plan.ndjson", plan.replace("\"host\":\"http:", "\"host\":\"https:"));
      assertSendsNoWrite(
          () -> assertThat(project.push("--plan", "plan.ndjson").exits(4).err())
              .contains("was made for"));
      project.write("plan.ndjson", plan.replace("\"target\":\"test\"", "\"target\":\"dev\""));
      assertSendsNoWrite(
          () -> project.push("--plan", "plan.ndjson", "-t", "test").exits(4));
    }

    @Test
    void plansOfflineWithoutVariablesAndNeverAppliesThatPlan() {
      ProjectFolder fork = new ProjectFolder(elsewhere, Map.of());
      Stream.of("kiri.yml", ORDERS, CUSTOMER, REVENUE)
          .forEach(file -> fork.write(file, project.read(file)));

      Run plan = fork.plan("--offline", "--summary", "plan.md").exits(0);

      assertThat(plan.tables()).hasSize(3);
      assertThat(plan.records()).allMatch(call -> call.path("offline").asBoolean());
      assertThat(plan.changes())
          .extracting(change -> change.path("field").asText())
          .contains("comment", "owner", "tag:tier", "lineage:" + orders);
      assertThat(fork.read("plan.md")).contains("Made offline");
      project.write("plan.ndjson", plan.out());
      assertSendsNoWrite(() ->
          assertThat(project.push("--plan", "plan.ndjson").exits(4).err()).contains("--offline"));
      project.push("--offline").exits(2);
    }

    @Test
    void theSummarySaysWhenATableCouldNotBeRead() {
      project.push().exits(0);
      catalog.forbid(revenue);

      project.plan("--summary", "plan.md").exits(3);

      assertThat(project.read("plan.md"))
          .containsSubsequence("incomplete", "unreadable", revenue.toString());
    }
  }

  @Nested
  class Undoing {
    @Test
    void restoresHandWrittenCommentsAndTakesOffAllThatAFirstPushAdded() {
      catalog.setComment(Spot.of(customer), "It's\nby hand. ");
      catalog.setComment(email, "Also by hand.");
      catalog.setOwner(customer, catalog.createPrincipal("founders"));
      Optional<String> owner = catalog.owner(customer);
      List<String> before = annotations();
      pushWithReceipt("--accept-risk");
      project.delete("contracts");

      assertSendsNoWrite(() -> {
        assertThat(undo().exits(0).tables()).hasSize(3);
        undo("--no-dry-run").exits(4);
      });
      undo("--no-dry-run", "--accept-risk").exits(0);

      assertThat(annotations()).isEqualTo(before);
      assertThat(catalog.owner(customer)).isEqualTo(owner);
      assertThat(undo().exits(0).records()).isEmpty();
      assertThat(project.verify().exits(0).findings()).isEmpty();
    }

    @Test
    void leavesAValueThatHasChangedSince() {
      project.push().exits(0);
      project.replace(CUSTOMER, "Where receipts go.", "New.");
      project.replace(CUSTOMER, "tier:gold", "tier:silver");
      pushWithReceipt();
      catalog.setComment(email, "Newer.");

      assertThat(undo("--no-dry-run").exits(1).err()).contains("changed since");

      assertThat(catalog.comment(email)).isEqualTo("Newer.");
      assertThat(catalog.tags(Spot.of(customer))).contains(entry("tier", "gold"));
    }

    @Test
    void bringsBackWhatWasPrunedAndCanItselfBeUndone() {
      project.push().exits(0);
      List<String> governed = annotations();
      project.delete("contracts");
      pushWithReceipt("--prune", "--accept-risk");
      List<String> pruned = annotations();

      project.write("receipt.ndjson", undo("--no-dry-run").exits(0).out());
      assertThat(annotations()).isEqualTo(governed).isNotEqualTo(pruned);

      undo("--no-dry-run", "--accept-risk").exits(0);
      assertThat(annotations()).isEqualTo(pruned);
    }

    @Test
    void bringsBackLineageFromAPrunedSource() {
      String feed = contract("feed", "source", "properties:\n  - {name: buyer}\n");
      String fed = project.read(ORDERS)
          + "    customProperties:\n      - {property: kiri.lineage.upstream, value: [feed]}\n";
      project.write("contracts/feed.yaml", feed);
      project.write(ORDERS, fed);
      project.push().exits(0);
      List<String> before = annotations();
      project.delete("contracts/feed.yaml");
      project.replace(ORDERS, "[feed]", "[]");
      pushWithReceipt("--prune");
      assertThat(catalog.upstream(Spot.of(orders))).isEmpty();
      if (catalog.hasSiblings()) {
        project.replace(
            "kiri.yml", "    catalog: " + catalog.name() + "\n", "    catalog: \"{domain}\"\n");
      }

      assertThat(undo("--no-dry-run").exits(0).err()).doesNotContain("left alone");

      assertThat(annotations()).isEqualTo(before);
    }

    @Test
    void handsATakenTableBack() {
      project.push().exits(0);
      List<String> before = annotations();
      project.replace("kiri.yml", "name: shop", "name: mall");
      pushWithReceipt("--take-over", MARK, "--accept-risk");

      undo("--no-dry-run", "--accept-risk").exits(0);

      assertThat(annotations()).isEqualTo(before);
      project.replace("kiri.yml", "name: mall", "name: shop");
      // Where lineage carries a mark of its own, only its project can put that back.
      assertThat(project.push().exits(0).changes())
          .allMatch(change -> change.path("field").asText().startsWith("lineage:"));
      assertInStep();
    }

    @Test
    void worksFromTheReceiptOfAKilledRun() throws IOException {
      project.addTargetKey("concurrency: 1");
      catalog.setComment(Spot.of(orders), "By hand.");
      List<String> before = annotations();
      CompletableFuture<Process> running = new CompletableFuture<>();
      AtomicInteger writes = new AtomicInteger();
      refuseWrites(() -> writes.incrementAndGet() == 5
          && !running.join().destroyForcibly().onExit().join().isAlive());
      running.complete(project.start("catalog push --no-dry-run --accept-risk"));
      assertThat(running.join().onExit().join().exitValue())
          .as(project.read("output.txt"))
          .isEqualTo(137);
      assertThat(annotations()).isNotEqualTo(before);
      project.write("receipt.ndjson", String.join("", project.filesUnder(".kiri/runs")));

      undo("--no-dry-run", "--accept-risk").exits(0);

      assertThat(annotations()).isEqualTo(before);
    }

    @Test
    void refusesAPlanAndNeverWritesOverItsReceipt() {
      project.plan("-o", "receipt.ndjson").exits(0);
      assertThat(undo().exits(2).err()).contains("is a plan");
      pushWithReceipt();
      String receipt = project.read("receipt.ndjson");

      undo("-o", "./receipt.ndjson").exits(2);

      assertThat(project.read("receipt.ndjson")).isEqualTo(receipt);
    }

    @Test
    void saysWhatItCannotReach() {
      pushWithReceipt();
      project.addTargetKey("exclude: [\"*.gold.*\"]");
      assertThat(undo().exits(0).err()).contains(revenue + " is left alone");
      project.write("receipt.ndjson", "");
      assertThat(undo().exits(0).err()).contains("is empty", ".kiri/runs");
    }

    @Test
    void takesADamagedReceiptOrRefusesItAndNeverCrashes() {
      pushWithReceipt();
      List<String> lines = project
          .read("receipt.ndjson")
          .lines()
          .filter(line -> !Json.parse(line).path("changes").isEmpty())
          .toList();
      Random random = new Random(4);
      List<String> values = Arrays.asList(null, "", "x", "a.b.c", "kiri:asset:source:x", "a,b");
      List<String> fields = List.of(
          "comment",
          "owner",
          "tag:x",
          "tag:kiri_project",
          "tag:kiri_managed",
          "lineage:x",
          "lineage:" + orders,
          "lineage:kiri:asset:source:x");
      for (int round = 0; round < 40; round++) {
        JsonNode call = Json.parse(lines.get(random.nextInt(lines.size())));
        ((ObjectNode) call.at("/changes/0"))
            .put("column", Arrays.asList(null, null, "email", "gone", "").get(random.nextInt(5)))
            .put("field", fields.get(random.nextInt(fields.size())))
            .put("before", values.get(random.nextInt(values.size())))
            .putNull("after");
        project.write("receipt.ndjson", call + "\n");

        Run run = undo();

        assertThat(run.exitCode()).as("%s%n%s", call, run.err()).isIn(0, 1, 2);
        assertThat(run.err()).as("%s", call).doesNotContain("Exception", "\tat ");
      }
    }
  }
}
