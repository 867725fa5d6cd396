package dev.kiri.sandbox.commands;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.sandbox.fixture.JsonText;
import dev.kiri.sandbox.fixture.LiveCatalog;
import dev.kiri.sandbox.fixture.ProjectFolder;
import dev.kiri.sandbox.fixture.ShopScenario;
import dev.kiri.sandbox.fixture.Spot;
import dev.kiri.sandbox.unity.UnityCatalog;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.xml.sax.InputSource;

/** What CI systems read, and jobs that share a checkout. */
class CiReportsTest extends ShopScenario {
  private static final String AWKWARD = "<b>&]]> [a](b) {0} \033";

  @Override
  protected LiveCatalog newCatalog() {
    return new UnityCatalog();
  }

  @Test
  void verifyGroupsFindingsByOwnerAndPutsEachAtItsLine(@TempDir Path repository)
      throws IOException, XPathExpressionException {
    project.replace(ORDERS, "domain: sales", "domain: sales\nowner: intake@example.com");
    project.pushHandingOver().exits(0);
    catalog.setComment(Spot.of(orders), AWKWARD);
    catalog.setForeignTag(revenue, "cost", "4711");
    catalog.setComment(email, "Drift.");
    Files.createDirectory(repository.resolve(".git"));
    ProjectFolder nested = copyOfShop(repository.resolve("data team"), catalog.environment());
    int line = project.lineOf(ORDERS, "description: Orders as received.");

    String junit = nested.kiri("catalog verify --format junit").exits(1).out();
    JsonNode results = JsonText.parse(
            nested.kiri("catalog verify --format sarif").exits(1).out())
        .at("/runs/0/results");
    String markdown = nested.kiri("catalog verify --format markdown").exits(1).out();

    assertThat(xpath(junit, "//testsuite[@name='intake@example.com']/testcase[failure]/@file"))
        .isEqualTo("data team/" + ORDERS);
    assertThat(xpath(junit, "//testcase/@line")).isEqualTo(String.valueOf(line));
    assertThat(xpath(junit, "//failure/@message")).contains("<b>&]]>");
    assertThat(xpath(
            junit,
            "concat(//testsuite[2]/@tests, //testsuite[2]/@failures, //testsuite[2]/@skipped)"))
        .isEqualTo("211");
    assertThat(results.findValuesAsText("owner"))
        .containsExactly("intake@example.com", "sales@example.com", "sales@example.com");
    assertThat(results.findValuesAsText("level")).containsExactly("error", "note", "error");
    assertThat(results.get(0).findValue("uri").asText()).isEqualTo("data%20team/" + ORDERS);
    assertThat(results.get(0).findValue("startLine").asInt()).isEqualTo(line);
    assertThat(results.at("/0/message/text").asText()).contains("\\[a\\](b) {{0}}");
    assertThat(markdown)
        .containsSubsequence("### <code>intake", ORDERS + ":" + line, "### <code>sales", "Drift.")
        .doesNotContain("<b>", "@");
  }

  @Test
  void aCleanVerifyIsOnePassedTest() throws XPathExpressionException {
    project.pushHandingOver().exits(0);

    assertThat(xpath(
            project.kiri("catalog verify --format junit").exits(0).out(),
            "count(//testcase[not(*)])"))
        .isEqualTo("1");
    assertThat(JsonText.parse(
                project.kiri("catalog verify --format sarif").exits(0).out())
            .at("/runs/0/results")
            .toString())
        .isEqualTo("[]");
  }

  @Test
  void importReportsCoverageAndGivesProblemsAsSarifEvenWhenItFails() {
    assertThat(
            JsonText.parse(project.kiri("catalog import --format json").exits(0).out())
                .path("coverage"))
        .isEqualTo(JsonText.parse(
            "{\"columns\": 7, \"classified\": 4, \"described\": 3, \"approved\": 1}"));
    project.replace(CUSTOMER, "confidential", "confidental");

    JsonNode results = JsonText.parse(
            project.kiri("catalog import --format sarif").exits(2).out())
        .at("/runs/0/results");

    assertThat(results.findValuesAsText("level")).containsExactly("error");
    assertThat(results.findValuesAsText("uri")).containsExactly(CUSTOMER);
    assertThat(project
            .read(CUSTOMER)
            .lines()
            .toList()
            .get(results.findValue("startLine").asInt() - 1))
        .contains("confidental");
    project.replace("kiri.yml", "domains:", "domain:");
    assertThat(JsonText.parse(
                project.kiri("catalog import --format sarif").exits(2).out())
            .findValuesAsText("uri"))
        .containsExactly("kiri.yml");
  }

  @Test
  void processesThatStartTogetherAllFinish() throws IOException {
    List<Process> processes =
        List.of(project.start("catalog import"), project.start("catalog import"));

    assertThat(processes)
        .allSatisfy(process -> assertThat(process.onExit().join().exitValue())
            .as(project.read("output.txt"))
            .isZero());
    assertThat(project.kiri("catalog import").exits(0).err()).contains("3 assets", "3 unchanged");
  }

  @Test
  void anImportSaysThatItWaitsForAnotherWriter(@TempDir Path state)
      throws IOException, SQLException, InterruptedException {
    Path database = state.resolve("catalog.sqlite");
    project.kiri("catalog import --db " + database).exits(0);
    project.replace(ORDERS, "With VAT.", "Without VAT.");
    Process waiting;
    try (Connection writer = DriverManager.getConnection("jdbc:sqlite:" + database);
        Statement sql = writer.createStatement()) {
      sql.execute("BEGIN IMMEDIATE");
      waiting = project.start("catalog import --db " + database);
      while (waiting.isAlive() && project.read("output.txt").isEmpty()) {
        Thread.sleep(20);
      }
    }

    assertThat(waiting.waitFor()).isZero();
    assertThat(project.read("output.txt")).contains("Waiting for another process", "1 file read");
  }

  private static String xpath(String xml, String expression) throws XPathExpressionException {
    return XPathFactory.newDefaultInstance()
        .newXPath()
        .evaluate(expression, new InputSource(new StringReader(xml)));
  }
}
