package dev.kiri.graph.documents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.graph.export.SampleEstate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocumentExportTest {
  private static final String CUSTOMER = "table.acme.silver.customer.md";

  @TempDir
  Path folder;

  @Test
  void writesOneLinkedDocumentForEachObject() throws IOException {
    export(shop()
        .table("gold", "value", "")
        .model("gold", "churn")
        .flow("acme.silver.customer", "acme.gold.value"));

    assertThat(names())
        .containsExactly(
            "catalog.acme.md",
            "model.acme.gold.churn.md",
            "schema.acme.gold.md",
            "schema.acme.silver.md",
            "table.acme.gold.value.md",
            CUSTOMER);
    assertThat(read(CUSTOMER))
        .contains(
            "- Owners: `data@example.com`",
            "- Primary key: `id`",
            "| `email` | `string` | yes | `confidential` | yes | Who buys. | `sensitivity=pii` |",
            "flows to [`acme.gold.value`](table.acme.gold.value.md) (observed)");
    assertThat(read("model.acme.gold.churn.md")).contains("`champion` is version 3");
  }

  @Test
  void unchangedDocumentsKeepTheirTimeStampsAndForgottenOnesGo() throws IOException {
    export(shop().table("silver", "old", ""));
    FileTime earlier = FileTime.from(Instant.parse("2020-01-01T00:00:00Z"));
    Files.setLastModifiedTime(folder.resolve(CUSTOMER), earlier);

    assertThat(export(shop())).isEqualTo(new DocumentExport.Report(1, 2, 1, 0, List.of()));
    assertThat(Files.getLastModifiedTime(folder.resolve(CUSTOMER))).isEqualTo(earlier);
    assertThat(names()).containsExactly("catalog.acme.md", "schema.acme.silver.md", CUSTOMER);
    assertThat(read("schema.acme.silver.md")).doesNotContain("old");
  }

  @Test
  void filesOfOthersAreNeitherReplacedNorDeleted() throws IOException {
    export(new SampleEstate("other").table("gold", "theirs", ""));
    Files.writeString(folder.resolve("schema.acme.silver.md"), "By hand.");
    Files.write(folder.resolve("binary.md"), new byte[] {-1, -2, 0});
    String catalog = read("catalog.acme.md");

    assertThat(export(shop()).inTheWay())
        .containsExactly(
            folder.resolve("catalog.acme.md"), folder.resolve("schema.acme.silver.md"));
    Files.copy(folder.resolve(CUSTOMER), folder.resolve("my notes.md"));
    export(new SampleEstate("shop"));

    assertThat(names())
        .containsExactly(
            "binary.md",
            "catalog.acme.md",
            "my notes.md",
            "schema.acme.gold.md",
            "schema.acme.silver.md",
            "table.acme.gold.theirs.md");
    assertThat(read("catalog.acme.md")).isEqualTo(catalog);
    assertThat(read("schema.acme.silver.md")).isEqualTo("By hand.");
  }

  @Test
  void aLinkIsNotWrittenThrough(@TempDir Path elsewhere) throws IOException {
    Files.createSymbolicLink(folder.resolve(CUSTOMER), elsewhere.resolve("target"));

    assertThat(export(shop()).inTheWay()).containsExactly(folder.resolve(CUSTOMER));
    assertThat(elsewhere).isEmptyDirectory();
  }

  @Test
  void aFreshCheckoutDeletesNothingThatItHasNotRead() throws IOException {
    export(shop());

    assertThat(
            DocumentExport.write(new SampleEstate("shop").neverPulled(), folder).unread())
        .isEqualTo(3);
    assertThat(names()).hasSize(3);
  }

  @Test
  void anyNameGetsASafeFileOfItsOwnThatLaterGoes() throws IOException {
    List<String> tables = List.of(
        "../../up", "a b", "a_b", "A_b", "å", "ä", "x".repeat(255), "a --> b", "ö".repeat(255));
    SampleEstate estate = new SampleEstate("shop");
    tables.forEach(name -> estate.table("silver", name, ""));
    export(estate);

    assertThat(names())
        .hasSize(tables.size() + 2)
        .allMatch(name -> name.matches("[a-z0-9_.-]{1,200}"));
    export(new SampleEstate("shop"));
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void textStaysText() throws IOException {
    export(new SampleEstate("shop").table("silver", "customer", SampleEstate.AWKWARD));
    List<String> lines = read(CUSTOMER).lines().skip(1).toList();

    assertThat(lines)
        .noneMatch(line -> line.contains("script>")
            || line.contains("<!--")
            || line.contains("[x]")
            || line.startsWith("# two"));
    String row =
        lines.stream().filter(line -> line.startsWith("| `email`")).findFirst().orElseThrow();
    String rendered = Pattern.compile("&#(\\d+);")
        .matcher(row.split(" \\| ")[5].replace("<br>", "\n"))
        .replaceAll(entity ->
            Matcher.quoteReplacement(Character.toString(Integer.parseInt(entity.group(1)))));
    assertThat(rendered).isEqualTo(SampleEstate.AWKWARD);
  }

  private static SampleEstate shop() {
    return new SampleEstate("shop").table("silver", "customer", "Who buys.");
  }

  private DocumentExport.Report export(SampleEstate estate) {
    return DocumentExport.write(estate.pulled(), folder);
  }

  private String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  private List<String> names() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }
}
