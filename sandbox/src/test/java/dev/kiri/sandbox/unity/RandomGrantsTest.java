package dev.kiri.sandbox.unity;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.sandbox.SeedColumn;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.UnityClient;
import dev.kiri.sandbox.UnityServer;
import dev.kiri.sandbox.fixture.JsonText;
import dev.kiri.sandbox.fixture.ProjectFolder;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds kiri's answer against the server's own: who is given a table's data credentials. */
class RandomGrantsTest {
  private static final int SEEDS = Integer.getInteger("kiri.grants", 4);
  private static final UnityServer SERVER = AuthorizedServer.SERVER;
  private static final UnityClient ADMIN = SERVER.client();
  private static final List<String> USERS = Stream.of("ann", "Ann", "ben", "cy", "di", "ed")
      .map(name -> name + "@example.org")
      .toList();
  private static final Map<String, List<String>> PRIVILEGES = Map.of(
      "catalog",
          List.of(
              "USE CATALOG",
              "USE CATALOG",
              "USE SCHEMA",
              "SELECT",
              "MANAGE",
              "READ METADATA",
              "BROWSE"),
      "schema", List.of("USE SCHEMA", "USE SCHEMA", "SELECT", "MODIFY", "MANAGE"),
      "table", List.of("SELECT", "MODIFY", "MANAGE"));

  @TempDir
  Path folder;

  @BeforeAll
  static void createUsers() {
    USERS.forEach(ADMIN::createUser);
  }

  @Test
  void theReadersAreThoseWhoGetCredentials() {
    Set<Boolean> answers = new HashSet<>();
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      String catalog = "random" + seed;
      List<SeedTableName> tables = createTables(catalog);
      ProjectFolder project = projectFor(catalog, SERVER.adminToken());
      // The second round also revokes, so that what the first pull stored must be forgotten.
      for (int round = 0; round < 2; round++) {
        shuffle("catalog", catalog, random);
        List.of("one", "two").forEach(schema -> shuffle("schema", catalog + "." + schema, random));
        tables.forEach(table -> shuffle("table", table.toString(), random));
        project.kiri("catalog pull").exits(0);
        for (SeedTableName table : tables) {
          JsonNode answer = JsonText.parse(project
              .kiri("catalog access %s#email --users --format json".formatted(table))
              .exits(0)
              .out());
          List<String> served = Stream.concat(USERS.stream(), Stream.of("admin"))
              .filter(user -> getsCredentials(user, table))
              .toList();
          assertThat(answer.path("readers"))
              .as("seed %s, %s", seed, table)
              .allMatch(reader -> reader.path("sees").asText().equals("clear"))
              .extracting(reader -> reader.path("principal").asText())
              .containsExactlyInAnyOrderElementsOf(served);
          USERS.forEach(user -> answers.add(served.contains(user)));
        }
      }
    }
    assertThat(answers).containsExactlyInAnyOrder(true, false);
  }

  @Test
  void aCallerWhoIsShownOnlyItsOwnGrantsHasNotReadThem() {
    SeedTableName table = createTables("partial").get(0);
    String caller = USERS.get(0);
    String other = USERS.get(2);
    change("catalog", "partial", caller, "add", List.of("USE CATALOG", "USE SCHEMA", "SELECT"));
    ProjectFolder project = projectFor("partial", SERVER.tokenOf(caller));
    String ask = "catalog access %s --format json".formatted(table);

    assertThat(project.kiri("catalog pull").exits(0).err()).contains("READ METADATA");
    assertThat(JsonText.parse(project.kiri(ask).exits(3).out()).path("not_read"))
        .isNotEmpty();

    change("catalog", "partial", caller, "add", List.of("READ METADATA"));
    project.kiri("catalog pull").exits(0);
    assertThat(project.kiri(ask).exits(0).out()).contains(caller).doesNotContain(other);
  }

  private ProjectFolder projectFor(String catalog, String token) {
    ProjectFolder project = new ProjectFolder(folder.resolve(catalog), Map.of("UC_TOKEN", token));
    project.write(
        "kiri.yml",
        "name: grants\ntargets: {unity: {type: unity-oss, host: '%s', token: '${UC_TOKEN}', catalog: %s}}\n"
            .formatted(SERVER.uri(), catalog));
    return project;
  }

  private static List<SeedTableName> createTables(String catalog) {
    ADMIN.createCatalog(catalog);
    List.of("one", "two").forEach(schema -> ADMIN.createSchema(catalog, schema));
    List<SeedTableName> tables = List.of(
        new SeedTableName(catalog, "one", "a"),
        new SeedTableName(catalog, "one", "b"),
        new SeedTableName(catalog, "two", "c"));
    tables.forEach(table -> ADMIN.createTable(table, List.of(SeedColumn.of("email", "string"))));
    return tables;
  }

  private static void shuffle(String type, String name, Random random) {
    for (String user : USERS) {
      List<String> held = PRIVILEGES.get(type).stream()
          .filter(unused -> random.nextInt(5) < 2)
          .distinct()
          .toList();
      change(
          type, name, user, "remove", PRIVILEGES.get(type).stream().distinct().toList());
      change(type, name, user, "add", held);
    }
    if (random.nextInt(3) == 0) {
      ADMIN.send(
          "PATCH",
          "%s/%ss/%s".formatted(UnityClient.API, type, name),
          Map.of("owner", USERS.get(random.nextInt(USERS.size()))));
    }
  }

  private static void change(
      String type, String name, String user, String action, List<String> privileges) {
    ADMIN.send(
        "PATCH",
        "%s/permissions/%s/%s".formatted(UnityClient.API, type, name),
        Map.of("changes", List.of(Map.of("principal", user, action, privileges))));
  }

  private static boolean getsCredentials(String user, SeedTableName table) {
    Map<String, String> request =
        Map.of("table_id", ADMIN.table(table).path("table_id").asText(), "operation", "READ");
    try {
      return SERVER
          .clientOf(user)
          .send("POST", UnityClient.API + "/temporary-table-credentials", request)
          .has("url");
    } catch (IllegalStateException refused) {
      assertThat(refused).hasMessageContaining("gave 403");
      return false;
    }
  }
}
