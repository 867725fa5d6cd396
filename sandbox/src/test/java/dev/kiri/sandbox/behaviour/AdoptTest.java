package dev.kiri.sandbox.behaviour;

import static dev.kiri.sandbox.fixture.ContractChecks.adopted;
import static dev.kiri.sandbox.fixture.ContractChecks.assertOnlyBookkeepingIsPlanned;
import static dev.kiri.sandbox.fixture.ContractChecks.assertValidOdcs;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.kiri.sandbox.ExampleEstate;
import dev.kiri.sandbox.SeedColumn;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.Checkout;
import dev.kiri.sandbox.fixture.JsonText;
import dev.kiri.sandbox.fixture.ProjectFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/** Contracts made from live tables. */
@MethodSource("dev.kiri.sandbox.behaviour.TargetUnderTest#oneOfEachType")
class AdoptTest extends TargetScenario {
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

  @Test
  void describesShapeCommentsAndOwnerSoThatOnlyBookkeepingIsPushed() throws IOException {
    catalog.setOwner(orders, principal);
    SeedTableName visits = new SeedTableName(catalog.name(), "web", "visits");
    catalog.createTable(
        visits, List.of(SeedColumn.of("pages", "array<struct<url:string>>", JsonText.parse("""
          {"type": "array", "containsNull": true, "elementType": {"type": "struct", "fields": [
            {"name": "url", "type": "string", "nullable": true, "metadata": {"comment": "As typed."}}]}}"""))));
    ProjectFolder fresh = emptyProject();

    assertSendsNoWrite(
        () -> assertThat(fresh.adopt(catalog).exits(0).err()).contains("Adopted 4 tables"));

    assertThat(adopted(fresh, customer).path("properties"))
        .isEqualTo(JsonText.parse("""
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
        .contains("Coverage of 8 columns: 0 (0%) classified, 1 (12%) described, 0 (0%) approved.");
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
    SeedTableName table = new SeedTableName(catalog.name(), "no", "null");
    catalog.createTable(table, columns);
    ProjectFolder fresh = emptyProject();

    fresh.adopt(catalog, "--schema", "no").exits(0);

    assertThat(adopted(fresh, table)
            .path("properties")
            .valueStream()
            .map(column ->
                List.of(column.path("name").asText(), column.path("description").asText())))
        .containsExactlyElementsOf(columns.stream()
            .map(column -> List.of(column.name(), column.comment().stripTrailing()))
            .toList());
    assertThat(fresh.filesUnder("contracts")).singleElement().asString().contains("name: \"08\"");
    assertOnlyBookkeepingIsPlanned(fresh);
    fresh.push().exits(0);
    assertThat(fresh.verify().exits(0).findings()).isEmpty();
    // Once the table is governed, what looks like another language is split off.
    fresh.delete("contracts");
    fresh.adopt(catalog, "--schema", "no").exits(0);
    assertThat(fresh.plan().exits(0).changes()).isEmpty();
    assertValidOdcs(fresh);
  }

  @Test
  void givesBackWhatKiriAlreadyGoverns() throws IOException {
    project.pushHandingOver().exits(0);
    ProjectFolder fresh = emptyProject();

    fresh.adopt(catalog).exits(0);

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
    example.addExampleContracts();
    // Unless it is asked for more, adopt gives back only tables.
    example.delete("contracts/acme.odcs.yaml");
    example.delete("contracts/bronze/schedule_uploads.odcs.yaml");
    example.push().exits(0);
    ProjectFolder fresh = emptyProject();

    fresh.adopt(catalog).exits(0);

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

    assertThat(project.adopt(catalog).exits(1).err())
        .contains("is in the way", "2 already described");

    assertThat(project.read(file)).isEqualTo(other);
    assertThat(project.filesUnder("contracts")).hasSize(3);
  }

  @Test
  void writesTheSameBytesEachTime() {
    ProjectFolder fresh = emptyProject();
    fresh.adopt(catalog).exits(0);
    List<String> first = fresh.filesUnder("contracts");
    fresh.delete("contracts");

    fresh.adopt(catalog).exits(0);

    assertThat(fresh.adopt(catalog).exits(0).err())
        .contains("Adopted 0 tables", "3 already described");
    assertThat(fresh.filesUnder("contracts")).containsExactlyInAnyOrderElementsOf(first);
  }

  @Test
  void leavesOutATableWhoseContractWouldBlockEveryPush() {
    catalog.createTable(
        new SeedTableName(catalog.name(), "bronze", "sheet"),
        List.of(SeedColumn.of("amount ", "string")));
    ProjectFolder fresh = emptyProject();

    assertThat(fresh.adopt(catalog).exits(1).err())
        .contains("the column 'amount '", "Adopted 3 tables");

    assertOnlyBookkeepingIsPlanned(fresh);
  }

  @Test
  void refusesASchemaThatIsNotThere() {
    assertThat(emptyProject().adopt(catalog, "--schema", "silvr").exits(2).err())
        .contains("did you mean 'silver'");
  }

  private ProjectFolder emptyProject() {
    return ProjectFolder.create(elsewhere, "shop", catalog, "{layer}");
  }
}
