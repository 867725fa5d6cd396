package dev.kiri.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.kiri.catalog.Database;
import dev.kiri.catalog.ObservationBuffer;
import dev.kiri.catalog.SearchFilter;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.graph.EstateSource;
import dev.kiri.graph.search.Query;
import dev.kiri.graph.search.Search;
import dev.kiri.planner.observed.Observed;
import dev.kiri.planner.observed.PullCoverage;
import dev.kiri.targets.Targets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SearchTest {
  private static final String INVOICES = "kiri:asset:silver:invoices";
  private static final String PLAYS = "kiri:asset:gold:PlayHistory";

  @TempDir
  Path folder;

  @BeforeEach
  void writeProject() throws IOException {
    Files.writeString(folder.resolve("kiri.yml"), "name: shop");
    Files.createDirectory(folder.resolve("contracts"));
    contract("invoices", "Försäljning", """
          - name: invoices
            description: Amounts owed and paid.
            tags: [retention:decade]
            customProperties:
              - {property: kiri.layer, value: silver}
              - {property: kiri.localization.descriptions, value: {sv: Kundens räkningar, ja: 顧客の請求書です}}
            properties:
              - {name: due_date, classification: internal}
              - {name: payerEmail, classification: restricted, tags: ["pii:contact"]}
        """);
    contract("plays", "audience", """
          - name: PlayHistory
            description: Films that were watched.
            customProperties: [{property: kiri.layer, value: gold}]
            properties:
              - {name: HTTPStatus}
              - {name: start_date, description: Not the due date of any invoices.}
        """);
  }

  @ParameterizedTest
  @CsvSource({
    "invoice," + INVOICES,
    "invoi," + INVOICES,
    "what is owed?," + INVOICES,
    "RAKNINGAR," + INVOICES,
    "請求書," + INVOICES,
    "decade," + INVOICES,
    "dueDate," + INVOICES + "#due_date",
    "email," + INVOICES + "#payerEmail",
    "history," + PLAYS,
    "playhistory," + PLAYS,
    "status," + PLAYS + "#HTTPStatus"
  })
  void findsByNamesDescriptionsAndTags(String text, String first) throws IOException {
    assertThat(byWords(text)).first().isEqualTo(first);
  }

  @Test
  void filtersNarrowTheHits() throws IOException {
    assertThat(byWords("date", "--layer", "Gold")).containsExactly(PLAYS + "#start_date");
    assertThat(byWords("date", "--domain", "FÖRSÄLJNING")).containsExactly(INVOICES + "#due_date");
    assertThat(byWords("date", "--classification", "INTERNAL"))
        .containsExactly(INVOICES + "#due_date");
    assertThat(byWords("date email", "--pii")).containsExactly(INVOICES + "#payerEmail");
    assertThat(byWords("email", "--no-pii")).isEmpty();
    assertThat(byWords("date", "--domain", "nowhere")).isEmpty();
    assertThat(byWords("date", "--limit", "1")).hasSize(1);
    assertThat(search("date", "--limit", "0").exitCode()).isEqualTo(2);
    assertThat(search("date", "--layer", "sliver").exitCode()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"",
        "AND",
        "NOT (",
        "name:*",
        "NEAR(a b",
        "'; DROP TABLE x; --",
        "^{0}?",
        "",
        "\0",
        "\uD83D",
        "ー"
      })
  void anyTextIsAQuery(String text) throws IOException {
    assertThat(search(text).exitCode()).isZero();
    assertThat(ids(text + " watched")).contains(PLAYS);
  }

  @Test
  void aPastedPageIsAQuery() throws IOException {
    assertThat(ids("watched "
            + IntStream.range(0, 5000).mapToObj(n -> "w" + n).collect(Collectors.joining(" "))))
        .contains(PLAYS);
  }

  @Test
  void printsATableOrJson() throws IOException {
    assertThat(search("owed", "--words-only").out().lines().map(line -> line.replaceAll(" +", " ")))
        .containsExactly(
            "KIND NAME CLASS PII DESCRIPTION",
            "table " + INVOICES + " restricted yes Amounts owed and paid.");
    assertThat(search("payer_email", "--words-only", "--format", "json").json().get(0))
        .isEqualTo(new ObjectMapper().readTree("""
            {"kind": "column", "id": "%1$s#payerEmail", "urn": "%1$s#payerEmail", "description": "",
             "classification": "restricted", "is_pii": true, "layer": "silver", "domain": "Försäljning", "score": 1.0}
            """.formatted(INVOICES)));
  }

  @Test
  void followsAChangedContract() throws IOException {
    assertThat(byWords("watched")).containsExactly(PLAYS);

    contract("plays", "audience", "  - {name: streams, description: Songs that were heard.}");

    assertThat(byWords("watched")).isEmpty();
    assertThat(byWords("heard")).containsExactly("kiri:asset:table:streams");
    assertThat(byWords("owed")).containsExactly(INVOICES);
  }

  @Test
  void findsWhatWasPulledFromThisTargetAndLoadsTheEstateOnlyWhenItChanged() throws IOException {
    Invocation.in(folder, "catalog", "import");
    AtomicInteger placed = new AtomicInteger();
    Query churn = new Query("churn", new SearchFilter(Set.of(), null, Set.of(), Set.of()), 10);
    try (Database database = Database.open(folder.resolve(".kiri/catalog.sqlite"), line -> {})) {
      Function<String, Search> in = target -> new Search(
          new EstateSource(
              Project.load(folder, Map.of(), Targets.PROVIDERS),
              database,
              target,
              header -> {
                placed.incrementAndGet();
                return Optional.empty();
              },
              null),
          false,
          line -> {});
      assertThat(in.apply("prod").find(churn)).isEmpty();

      List<Observed> pulled = List.of(
          new Observed.Model(
              new ObjectId(ObjectKind.MODEL, "main", "ml", "churn"), "", "", List.of()),
          new Observed.Table(
              ObjectId.ofTable("main", "ml", "leavers"),
              "MANAGED",
              "DELTA",
              "",
              "Customers who churned.",
              "",
              new TreeMap<>(),
              List.of(),
              List.of(),
              List.of(),
              List.of()));
      try (ObservationBuffer store = new ObservationBuffer(
          database,
          Project.load(
                  Files.writeString(
                          Files.createDirectory(folder.resolve("other")).resolve("kiri.yml"),
                          "{name: t, targets: {prod: {type: databricks}}}")
                      .getParent(),
                  Map.of(),
                  Targets.PROVIDERS)
              .offlineTarget("prod"),
          "")) {
        pulled.forEach(store::add);
        store.savePull(id -> false, "", PullCoverage.NONE, Set.of(), Instant.EPOCH);
      }

      assertThat(in.apply("prod").find(churn))
          .extracting(hit -> hit.subject().kind() + " " + hit.subject().id())
          .containsExactly("model main.ml.churn", "table main.ml.leavers");
      assertThat(in.apply("dev").find(churn)).isEmpty();
      placed.set(0);
      assertThat(in.apply("prod").find(churn)).hasSize(2);
      assertThat(placed).hasValue(0);
    }
  }

  @Test
  void findsByMeaningWhatNoWordFinds() throws IOException {
    assertThat(byWords("billing")).isEmpty();
    assertThat(ids("billing")).contains(INVOICES).doesNotContain(PLAYS);
    assertThat(ids("billing", "--layer", "gold")).noneMatch(id -> id.startsWith(INVOICES));
  }

  @Test
  void vectorsAreKeptUntilTheirObjectsLeave() throws IOException, SQLException {
    ids("billing");
    assertThat(vectorCount()).isEqualTo(6);

    Files.delete(folder.resolve("contracts/plays.odcs.yaml"));
    byWords("billing");

    assertThat(vectorCount()).isEqualTo(3);
  }

  @Test
  void aLargeEstateIsNotEmbeddedUnasked() throws IOException, SQLException {
    contract("wide", "audience", wideTable(1600));

    Invocation found = search("owed");

    assertThat(found.out()).contains(INVOICES);
    assertThat(found.err()).contains("words alone", "--embed", "1607 texts");
    assertThat(vectorCount()).isZero();
  }

  @Test
  void aVeryLargeEstateHasVectorsForItsTablesOnly() throws IOException, SQLException {
    contract("wide", "audience", wideTable(5001));

    assertThat(ids("billing", "--embed")).contains(INVOICES);
    assertThat(vectorCount()).isEqualTo(3);
    assertThat(ids("c4999")).first().isEqualTo("kiri:asset:table:wide#c4999");
  }

  private static String wideTable(int columns) {
    return IntStream.range(0, columns)
        .mapToObj(n -> "      - name: c" + n + "\n")
        .collect(Collectors.joining("", "  - name: wide\n    properties:\n", ""));
  }

  private int vectorCount() throws SQLException {
    try (Connection connection =
            DriverManager.getConnection("jdbc:sqlite:" + folder.resolve(".kiri/catalog.sqlite"));
        Statement statement = connection.createStatement();
        ResultSet count = statement.executeQuery("SELECT count(*) FROM search_vector")) {
      return count.getInt(1);
    }
  }

  private void contract(String id, String domain, String schema) throws IOException {
    Files.writeString(
        folder.resolve("contracts/" + id + ".odcs.yaml"), """
        apiVersion: v3.1.0
        kind: DataContract
        id: %s
        version: 1.0.0
        status: active
        domain: %s
        schema:
        %s
        """.formatted(id, domain, schema));
  }

  private List<String> byWords(String... arguments) throws IOException {
    return ids(with(arguments, "--words-only"));
  }

  private List<String> ids(String... arguments) throws IOException {
    Invocation found = search(with(arguments, "--format", "json"));
    assertThat(found.exitCode()).as(found.err()).isZero();
    return found.json().findValuesAsText("id");
  }

  private Invocation search(String... arguments) {
    return Invocation.in(folder, with(new String[] {"catalog", "search"}, arguments));
  }

  private static String[] with(String[] first, String... more) {
    return Stream.concat(Stream.of(first), Stream.of(more)).toArray(String[]::new);
  }
}
