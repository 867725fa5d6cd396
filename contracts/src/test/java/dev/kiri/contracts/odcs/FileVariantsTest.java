package dev.kiri.contracts.odcs;

import static dev.kiri.contracts.odcs.Readings.HEADER;
import static dev.kiri.contracts.odcs.Readings.asset;
import static dev.kiri.contracts.odcs.Readings.column;
import static dev.kiri.contracts.odcs.Readings.onlyAsset;
import static dev.kiri.contracts.odcs.Readings.onlyProblem;
import static dev.kiri.contracts.odcs.Readings.read;
import static dev.kiri.contracts.odcs.Readings.readFile;
import static dev.kiri.contracts.odcs.Readings.withColumn;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Column;
import dev.kiri.contracts.Mutations;
import dev.kiri.contracts.Pii;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.yaml.Documents;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people save them, and files that are no contracts. */
class FileVariantsTest {
  private static final String YAML = HEADER + """
      id: 010
      version: 1.10
      status: active
      domain: sales
      team: [{username: a, role: owner, dateOut: 9999-01-01}]
      servers: [{server: prod, catalog: main}]
      customProperties:
        - property: kiri.layer
          value: gold
      schema:
        - name: t
          physicalName: s.t
          tags: [a:b]
          description: |
            Två rader
            här 😀
          properties:
            - &first
              name: no
              classification: Confidential
              customProperties:
                kiri.pii.categories: [email]
                kiri.localization.descriptions: {sv: Nej}
            - <<: *first
              name: on
              items:
                tags: [pii]
      """;
  private static final String JSON = """
      {
      \t"apiVersion": "3.0.2",
      \t"version": 1.10,
      \t"schema": [
      \t\t{"name": "t",
      \t\t"description": "a\\/b \\ud83d\\ude00",
      \t\t"tags": null,
      \t\t"customProperties": [{"property": "pii", "value": true}]}
      \t]
      }
      """;

  @Test
  void keepsScalarsAsTyped() {
    Asset asset = onlyAsset(readFile(YAML));

    assertThat(asset.contractId()).isEqualTo(new Stated("010", 3));
    assertThat(asset.contractVersion()).isEqualTo(new Stated("1.10", 4));
    assertThat(asset.description().text()).isEqualTo("Två rader\nhär 😀");
    assertThat(asset.columns()).extracting(Column::name).containsExactly("no", "on");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsAByteOrderMarkAndWindowsLineEnds(String encoding) {
    Map.of("c.yaml", YAML, "c.json", JSON).forEach((path, text) -> {
      byte[] saved = ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(Charset.forName(encoding));

      assertThat(onlyAsset(readFile(path, saved)))
          .isEqualTo(onlyAsset(readFile(path, text.getBytes(UTF_8))));
    });
  }

  @Test
  void readsJsonIndentedWithTabs() {
    Asset asset = onlyAsset(readFile("c.JSON", JSON.getBytes(UTF_8)));

    assertThat(asset.contractVersion()).isEqualTo(new Stated("1.10", 3));
    assertThat(asset.description().text()).isEqualTo("a/b 😀");
    assertThat(asset.pii()).isEqualTo(new Pii(List.of(), false, 8));
  }

  @Test
  void namesTheLineOfBrokenJsonOrOfAnotherEncoding() {
    assertThat(onlyProblem(readFile("c.json", JSON.replace("1.10,", "1.10").getBytes(UTF_8))))
        .startsWith("ERROR c.json:4: invalid JSON");
    assertThat(onlyProblem(readFile("c.yaml", YAML.getBytes(ISO_8859_1))))
        .contains("ERROR c.yaml:17", "save it as UTF-8");
  }

  @Test
  void ownKeysWinOverMergedOnesWhereverTheMergeStands() {
    Asset asset = asset("""
        x-a: &a {description: &text first, classification: public}
        x-b: &b {description: second, physicalType: int}
        schema:
          - name: t
            description: *text
            properties:
              - {name: c, classification: internal, <<: [*a, *b]}
        """);

    Column column = asset.columns().get(0);
    assertThat(asset.description().text()).isEqualTo("first");
    assertThat(List.of(
            column.description().text(), column.classification().value(), column.physicalType()))
        .containsExactly("first", "internal", "int");
  }

  @Test
  void readsEveryDocument() {
    ContractReader.Reading reading =
        read("schema: [{name: a}]\n---\n" + HEADER + "schema: [{name: b}]\n---\n");

    assertThat(reading.problems()).isEmpty();
    assertThat(reading.assets())
        .extracting(asset -> asset.header().at().line())
        .containsExactly(3, 7);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      id: a~id: b                     | 4 | duplicate key 'id', first on line 3
      schema:~\\t- name: t            | 4 | indent with spaces
      id: "a~version: 1               | 3 | never closed
      id: "C:\\data"                  | 3 | double the backslash
      id: a~version~status: x         | 4 | put ': ' after the key
      id: a: b                        | 3 | quote text
      tags: [a~id: b                  | 4 | opened on line 3
      id: *nowhere                    | 3 | no anchor
      id: &a [*a]                     | 3 | no anchor
      id: {{ name }}                  | 3 | starts with {{
      <<: text                        | 3 | only maps
      <<<<<<< HEAD~id: a~=======      | 3 | merge conflict
      """)
  void explainsBrokenYaml(String body, int line, String message) {
    assertThat(onlyProblem(read(body.replace("~", "\n").replace("\\t", "\t"))))
        .startsWith("ERROR c.yaml:" + line + ":")
        .contains(message);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      ''                                                   | NOTE    | empty
      {version: 2, models: [{name: a}]}                    | NOTE    | not a data contract
      {apiVersion: v2, name: chart, version: !Ref x}       | NOTE    | not a data contract
      {apiVersion: v1.0.0, kind: DataProduct}              | NOTE    | not a data contract
      {schema: [{name: a, type: STRING}]}                  | WARNING | skipped
      {kind: DataContract, schema: [{name: a}]}            | WARNING | read as ODCS 3
      {kind: DataContract, apiVersion: v4.0.0}             | ERROR   | v4.0.0
      {dataContractSpecification: 1.1.0}                   | ERROR   | datacontract export
      [{kind: DataContract}]                               | ERROR   | list of contracts
      """)
  void saysWhatAFileIs(String text, String severity, String message) {
    assertThat(onlyProblem(readFile(text))).startsWith(severity).contains(message);
  }

  @Test
  void readsUpToTheLimits() {
    String line = "x".repeat(Documents.MAX_BYTES - 200);

    assertThat(column("description: " + line).description().text()).hasSameSizeAs(line);
    assertThat(read("x: " + "[".repeat(63) + "]".repeat(63)).problems()).isEmpty();
  }

  @Test
  void refusesWhatIsPastTheLimits() {
    assertThat(onlyProblem(read("#".repeat(Documents.MAX_BYTES)))).contains("larger than 16 MB");
    assertThat(onlyProblem(read("x: " + "[".repeat(64) + "]".repeat(64)))).contains("64 levels");
    assertThat(onlyProblem(read("x: " + "[".repeat(1_000_000)))).contains("64 levels");
    assertThat(onlyProblem(readFile("c.json", "[".repeat(1_000_000).getBytes(UTF_8))))
        .contains("64 levels");
  }

  @Test
  void countsWhatAliasesAndInheritanceExpandTo() {
    String text = "a: &a " + "x".repeat(1_000_000) + "\nb: [" + "*a, ".repeat(20) + "]";
    String tags =
        "tags: [" + "a, ".repeat(2000) + "]\nschema: [" + "{name: t}, ".repeat(2000) + "]";

    assertThat(onlyProblem(read(aliasChain(10, 9)))).contains("1 million nodes");
    assertThat(onlyProblem(read(aliasChain(70, 1)))).contains("64 levels");
    assertThat(onlyProblem(read(text))).contains("16 MB of text");
    assertThat(onlyProblem(read(tags))).contains("1 million nodes");
  }

  @Test
  void keepsMessagesShortWhateverTheFileHolds() {
    assertThat(onlyProblem(read(withColumn("classification: " + "x".repeat(100_000)))))
        .hasSizeLessThan(400);
  }

  @ParameterizedTest
  @ValueSource(strings = {"c.yaml", "c.json"})
  @Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void givesAssetsOrAMessageForAnyDamagedFile(String path) {
    Random random = new Random(1);
    ContractReader reader = new ContractReader(Governance.DEFAULT, Map.of());
    int withAssets = 0;
    for (int round = 0; round < 10_000; round++) {
      ContractReader.Reading reading =
          reader.read(path, Mutations.mutate(path.endsWith("json") ? JSON : YAML, random));
      assertThat(reading.problems())
          .allMatch(problem -> problem.at().line() > 0 && !problem.fix().isBlank());
      withAssets += reading.assets().isEmpty() ? 0 : 1;
    }
    assertThat(withAssets).isBetween(100, 9900);
  }

  private static String aliasChain(int levels, int width) {
    return "l0: &l0 x\n"
        + IntStream.range(0, levels)
            .mapToObj(level ->
                "l%1$d: &l%1$d [%2$s]\n".formatted(level + 1, ("*l" + level + ", ").repeat(width)))
            .collect(joining());
  }
}
