package dev.kiri.contracts.editing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.difflib.DiffUtils;
import dev.kiri.contracts.Asset;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.Column;
import dev.kiri.contracts.Description;
import dev.kiri.contracts.Pii;
import dev.kiri.contracts.Tag;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.odcs.ContractReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** Seeded edits to other people's contracts, as they are saved and in other styles. */
class RandomEditsTest {
  private static final Path FOLDER =
      Path.of(System.getProperty("kiri.checkout"), "../shared/odcs/contracts");
  private static final int SEEDS = Integer.getInteger("kiri.edits", 2);
  private static final List<String> TEXTS = List.of(
      "Plain words",
      "a: b # c",
      "no",
      "010",
      "- [x], {y}",
      "It's \"so\" \\",
      "One\nTwo\n\n  Three",
      " leading",
      "tab\tand \u2028",
      "\u00e5\uD83D\uDE00",
      "*a &b !c",
      "null",
      "---\n...",
      "Long words again and again. ".repeat(9).strip());

  private enum Style {
    AS_SAVED,
    WINDOWS,
    FLOW,
    JSON,
    PRETTY_JSON
  }

  @ParameterizedTest
  @EnumSource(Style.class)
  void onlyWhatWasAskedForChanges(Style style) throws IOException {
    assumeTrue(Files.isDirectory(FOLDER), "needs ../shared/odcs");
    String path = style.name().endsWith("JSON") ? "c.json" : "c.yaml";
    int made = 0;
    try (Stream<Path> files = Files.walk(FOLDER)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        ContractReader.Reading reading = new ContractReader(Governance.DEFAULT, Map.of())
            .read("c.yaml", Files.readAllBytes(file));
        if (!reading.assets().isEmpty()
            && reading.problems().stream().noneMatch(problem -> problem.fails(false))) {
          String text = inStyle(Files.readString(file), style);
          for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(Objects.hash(seed, style.ordinal(), text));
            made += check(path, text, random, "%s, seed %d".formatted(file.getFileName(), seed));
          }
        }
      }
    }
    assertThat(made).isGreaterThan(100 * SEEDS);
  }

  private static int check(String path, String text, Random random, String title) {
    byte[] before = text.getBytes(UTF_8);
    List<Asset> assets = ContractEditorTest.read(path, before);
    int place = random.nextInt(assets.size());
    Asset asset = assets.get(place);
    List<@Nullable Column> subjects = new ArrayList<>(asset.columns());
    subjects.add(null);
    Collections.shuffle(subjects, random);
    List<ContractEdit> edits = subjects.stream()
        .limit(4)
        .map(column -> randomEdit(asset, column, random))
        .toList();

    ContractEditor.Result result = edit(path, before, place, edits);

    String after = new String(result.bytes(), UTF_8);
    Set<String> touched =
        edits.stream().map(edit -> String.valueOf(edit.column())).collect(Collectors.toSet());
    assertThat(untouched(path, after, place, touched))
        .as(title)
        .isEqualTo(untouched(path, text, place, touched));
    assertThat(result.outcomes())
        .as(title)
        .filteredOn(outcome ->
            outcome.reason() != null && !outcome.reason().matches(".*(another place|anchor).*"))
        .extracting(outcome -> outcome.edit().edits() + ": " + outcome.reason())
        .isEmpty();
    List<ContractEdit> made = result.outcomes().stream()
        .filter(outcome -> outcome.status() == EditOutcome.Status.MADE)
        .flatMap(outcome -> outcome.edit().edits().stream())
        .toList();
    assertThat(edit(path, result.bytes(), place, made).bytes()).as(title).isEqualTo(result.bytes());
    if (edits.stream().noneMatch(ContractEdit.RemoveColumn.class::isInstance)) {
      assertThat(linesLost(text, after))
          .as(title)
          .hasSizeLessThan(25)
          .noneMatch(line -> line.strip().startsWith("# "));
    }
    if (text.contains("\r\n")) {
      assertThat(after.replace("\r\n", "")).as(title).doesNotContain("\n");
    }
    return made.size();
  }

  private static ContractEditor.Result edit(
      String path, byte[] bytes, int place, List<ContractEdit> edits) {
    AssetHeader asset = ContractEditorTest.read(path, bytes).get(place).header();
    return ContractEditor.edit(
        path,
        bytes,
        edits.stream().map(edit -> new AssetEdit(asset, edit)).toList(),
        Governance.DEFAULT,
        Map.of(),
        true);
  }

  private static List<String> linesLost(String before, String after) {
    return DiffUtils.diff(before.lines().toList(), after.lines().toList()).getDeltas().stream()
        .flatMap(delta -> delta.getSource().getLines().stream())
        .toList();
  }

  /** The whole document as another parser reads it, less the values that the edits are about. */
  private static JsonNode untouched(String path, String text, int place, Set<String> columns) {
    JsonNode document = path.endsWith(".json")
        ? readJson(text)
        : new ObjectMapper().valueToTree(new Yaml().load(text));
    ObjectNode table = (ObjectNode) document.get("schema").get(place);
    List<JsonNode> others = table
        .path("properties")
        .valueStream()
        .filter(column -> Stream.of("name", "physicalName")
            .noneMatch(
                key -> column.has(key) && columns.contains(column.get(key).asText())))
        .toList();
    table.putArray("properties").addAll(others);
    if (columns.contains("null")) {
      table.remove(List.of("description", "tags", "customProperties", "classification"));
    }
    return document;
  }

  private static JsonNode readJson(String text) {
    try {
      return new ObjectMapper().readTree(text);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static ContractEdit randomEdit(Asset asset, @Nullable Column column, Random random) {
    String name = column == null ? null : column.name();
    String text = TEXTS.get(random.nextInt(TEXTS.size()));
    // A table's denial of PII would contradict another edit's mark on a column.
    List<Tag> tags = column == null
        ? asset.tags().stream().filter(tag -> !tag.key().contains("pii")).toList()
        : column.tags();
    String key = tags.isEmpty() || random.nextBoolean()
        ? "tier"
        : tags.get(random.nextInt(tags.size())).key();
    return switch (random.nextInt(name == null ? 7 : 11)) {
      case 0, 1 ->
        new ContractEdit.SetDescription(
            name,
            List.of(),
            new Description(
                text, new TreeMap<>(random.nextBoolean() ? Map.of("sv", text) : Map.of()), 0));
      case 2 -> new ContractEdit.SetTag(name, key, text.strip());
      case 3 -> new ContractEdit.SetTag(name, key, null);
      case 4 -> new ContractEdit.SetClass(name, "restricted");
      case 5 ->
        new ContractEdit.SetPii(
            name,
            name != null && random.nextBoolean() ? null : new Pii(List.of("email"), false, 0));
      case 6 ->
        new ContractEdit.ChangeList(name, "kiri.lineage.upstream", List.of("other"), List.of());
      case 7 -> new ContractEdit.SetType(name, "decimal(10, 2)");
      case 8 -> new ContractEdit.RemoveColumn(name);
      case 9 ->
        new ContractEdit.SetDescription(
            name, List.of("element", "part"), new Description(text, new TreeMap<>(), 0));
      default -> ContractEditorTest.column("added" + random.nextInt(1_000_000), name);
    };
  }

  private static String inStyle(String text, Style style) throws IOException {
    DumperOptions flow = new DumperOptions();
    flow.setDefaultFlowStyle(DumperOptions.FlowStyle.FLOW);
    return switch (style) {
      case AS_SAVED -> text;
      case WINDOWS -> text.stripTrailing().replaceAll("\r?\n", "\r\n");
      case FLOW -> new Yaml(flow).dump(new Yaml().load(text));
      case JSON -> new ObjectMapper().writeValueAsString(new Yaml().load(text));
      case PRETTY_JSON ->
        new ObjectMapper()
            .writerWithDefaultPrettyPrinter()
            .writeValueAsString(new Yaml().load(text));
    };
  }
}
