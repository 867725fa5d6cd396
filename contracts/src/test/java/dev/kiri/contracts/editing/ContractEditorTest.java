package dev.kiri.contracts.editing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.Description;
import dev.kiri.contracts.Pii;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.odcs.ContractReader;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ContractEditorTest {
  private static final String HEAD = "apiVersion: v3.1.0\nkind: DataContract\nid: c\nschema:\n";

  /** In a case, {@code ~} is a line break. Each is the one table of a contract. */
  @ParameterizedTest
  @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
      description: old # why => New => description: New # why
      description: 'old' => It's new => description: 'It''s new'
      description: "old" => New => description: "New"
      description: old => a: b => description: 'a: b'
      description: old => no => description: 'no'
      description: old => One~Two => description: |-~  One~  Two
      description: old # why => One~Two => description: "One\\nTwo" # why
      description: old~   # deep => One~Two => description: "One\\nTwo"~   # deep
      description:~x: 1 => New => description: New~x: 1
      description: &d old => New => description: &d New
      description: | # why~   One~   Two~~x: 1 => One~2 => description: | # why~   One~   2~~x: 1
      description: | # why~  One~x: 1 => `` => description: '' # why~x: 1
      description: >-~  aa bb cc~  dd => aa bb ee ff => description: >-~  aa bb ee~  ff
      description: >-~  aa => One~Two => description: >-~  One~~  Two
      description: {purpose: old, usage: u} => a, b => description: {purpose: 'a, b', usage: u}
      x: 1 # one~# then~properties: [] => New => x: 1 # one~description: New~# then~properties: []
      x: |+~  kept~~tags: [] => New => x: |+~  kept~~description: New~tags: []
      x: &d shared~description: *d => New => x: &d shared~description: New
      x: &b {description: shared}~<<: *b => New => x: &b {description: shared}~description: New~<<: *b
      """)
  void aDescriptionChangesInTheStyleThatItHad(String before, String text, String after) {
    assertThat(edited(table(before), describe(null, text.replace('~', '\n'))))
        .isEqualTo(table(after));
  }

  @ParameterizedTest
  @CsvSource(delimiterString = " => ", quoteCharacter = '`', nullValues = "none", textBlock = """
      tags: [a, "tier:1",b] => 2 => tags: [a, "tier:2",b]
      tags: [tier=1] => 2 => tags: [tier=2]
      tags: [a] => 2 => tags: [a, 'tier:2']
      tags: [] # later => `` => tags: [tier] # later
      tags:~- a # one~x: 1 => 2 => tags:~- a # one~- tier:2~x: 1
      tags:~  - tier: 1 => gold => tags:~  - tier: gold
      tags: {tier: x, b: c} => gold => tags: {tier: gold, b: c}
      tags: a, tier:1 => 2 => tags: a, tier:2
      tags: [tier:1, a, tier:3] => 2 => tags: [tier:2, a]
      x: &t [a, 5]~tags: *t => 2 => x: &t [a, 5]~tags:~  - a~  - 5~  - tier:2
      tags: [~  a,  # one~] => `` => tags: [~  a,  # one~  tier,~]
      tags: [~  a  # one~] => `` => tags: [~  a,  # one~  tier~]
      tags: [tier, a] => none => tags: [a]
      tags: [a, tier] => none => tags: [a]
      tags: [a, # one~  tier, b] => none => tags: [a, # one~   b]
      x: 1~# note~tags:~  - tier~y: 2 => none => x: 1~# note~y: 2
      """)
  void aTagChangesInTheFormThatItHad(String before, @Nullable String value, String after) {
    assertThat(edited(table(before), new ContractEdit.SetTag(null, "tier", value)))
        .isEqualTo(table(after));
  }

  @ParameterizedTest
  @CsvSource(delimiterString = " => ", textBlock = """
      x: 1 => x: 1~customProperties:~  - property: kiri.owner~    value: new
      customProperties: {kiri.Owner: old} => customProperties: {kiri.Owner: new}
      customProperties: {kiri: {owner: old}} => customProperties: {kiri: {owner: new}}
      customProperties:~- {property: a, value: 1} => customProperties:~- {property: a, value: 1}~- {property: kiri.owner, value: new}
      """)
  void aPropertyIsFoundInEachForm(String before, String after) {
    assertThat(edited(table(before), new ContractEdit.SetProperty(null, "kiri.owner", "new")))
        .isEqualTo(table(after));
  }

  @Test
  void columnsAreAddedInPlaceDroppedAndRetyped() {
    String before = table(
        "properties:~  - name: a~    x: 1~  # about b~  - name: b~    logicalType: integer~    physicalType: int~~  - name: d");

    assertThat(edited(
            before,
            new ContractEdit.RemoveColumn("A"),
            new ContractEdit.SetType("b", "string"),
            column("c", "b")))
        .isEqualTo(
            table(
                "properties:~  # about b~  - name: b~    logicalType: string~    physicalType: string~  - name: c~    logicalType: string~    physicalType: string~~  - name: d"));
  }

  @Test
  void theCommentAboveAnOnlyColumnOutlivesIt() {
    assertThat(edited(
            table("properties:~  # keys~  - {name: a}"),
            column("b", null),
            new ContractEdit.RemoveColumn("a")))
        .isEqualTo(
            table("properties:~  # keys~  - {name: b, logicalType: string, physicalType: string}"));
  }

  @Test
  void aNestedFieldIsListedIfItWasNot() {
    assertThat(edited(
            table("properties:~  - name: a"),
            new ContractEdit.SetDescription("a", List.of("element", "sku"), text("Code"))))
        .isEqualTo(
            table(
                "properties:~  - name: a~    items:~      properties:~        - name: sku~          description: Code"));
  }

  @Test
  void anInheritedValueIsStatedOnTheTableAndLeftWhereItStood() {
    String defaults = "description: {purpose: General}\ntags: [tier:1]\n";

    assertThat(edited(
            defaults + table("x: 1"),
            describe(null, "Own"),
            new ContractEdit.SetTag(null, "tier", "2")))
        .isEqualTo(defaults + table("x: 1~description: Own~tags:~  - tier:2"));
    assertThat(outcome(defaults + table("x: 1"), new ContractEdit.SetTag(null, "tier", null))
            .reason())
        .contains("defaults");
  }

  @Test
  void aColumnThatIsAnAliasGetsItsOwnValue() {
    assertThat(edited(
            table("x: &a {name: a, description: Old}~properties:~  - *a"), describe("a", "New")))
        .isEqualTo(
            table("x: &a {name: a, description: Old}~properties:~  - {<<: *a, description: New}"));
  }

  @Test
  void aSharedValueIsRefusedAndTheOtherEditsAreMade() {
    String before = table(
        "properties:~  - {name: a, description: &d Old}~  - {name: b, description: *d}~  - {name: c}");

    ContractEditor.Result result = edit(
        "c.yaml",
        before.getBytes(UTF_8),
        false,
        describe("a", "New"),
        describe("c", "New"),
        describe("b", "Old"));

    assertThat(result.outcomes())
        .extracting(EditOutcome::status)
        .containsExactly(
            EditOutcome.Status.REFUSED, EditOutcome.Status.MADE, EditOutcome.Status.UNCHANGED);
    assertThat(result.outcomes().get(0).reason()).contains("&d");
    assertThat(result.bytes())
        .asString(UTF_8)
        .isEqualTo(before.replace("{name: c}", "{name: c, description: New}"));
  }

  static Stream<ContractEdit> weakenings() {
    return Stream.of(
        new ContractEdit.SetClass("a", "internal"),
        new ContractEdit.SetClass("a", null),
        new ContractEdit.SetPii("a", null),
        new ContractEdit.SetPii("a", new Pii(List.of("phone"), false, 0)),
        new ContractEdit.SetTag("a", "pii", null),
        new ContractEdit.RemoveColumn("a"));
  }

  @ParameterizedTest
  @MethodSource("weakenings")
  void lessProtectionNeedsConsent(ContractEdit edit) {
    byte[] before = table(
            "properties: [{name: a, classification: restricted, tags: ['pii:email']}, {name: b, classification: restricted, tags: ['pii:email']}]")
        .getBytes(UTF_8);

    ContractEditor.Result held = edit("c.yaml", before, false, edit);

    assertThat(held.outcomes().get(0).status()).isEqualTo(EditOutcome.Status.WEAKENS);
    assertThat(held.bytes()).isEqualTo(before);
    assertThat(edit("c.yaml", before, true, edit).outcomes().get(0).status())
        .isEqualTo(EditOutcome.Status.MADE);
  }

  @Test
  void anEditThatWouldNotImportIsRefused() {
    assertThat(
            outcome(table("x: 1"), new ContractEdit.SetTag(null, "kiri_x", "1")).reason())
        .contains("reserved");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void theEncodingTheLineEndsAndAMissingLastOneStay(String charset) {
    Function<String, byte[]> saved =
        text -> ("\uFEFF" + text.strip().replace("\n", "\r\n")).getBytes(Charset.forName(charset));

    assertThat(edit(
                "c.yaml", saved.apply(table("x: \uD83D\uDE00")), false, describe(null, "\u00c5\nb"))
            .bytes())
        .isEqualTo(saved.apply(table("x: \uD83D\uDE00~description: |-~  \u00c5~  b")));
  }

  @Test
  void jsonKeepsItsLayout() {
    String before =
        "{\n\t\"apiVersion\": \"v3.1.0\", \"kind\": \"DataContract\",\n\t\"schema\": [\n\t\t{\n\t\t\t\"name\": \"t\",\n\t\t\t\"description\" : \"Old\",\n\t\t\t\"x\": 1.10\n\t\t}\n\t]\n}";

    assertThat(edit(
                "c.json",
                before.getBytes(UTF_8),
                false,
                describe(null, "A \"b\"\nc"),
                new ContractEdit.SetTag(null, "a", ""))
            .bytes())
        .asString(UTF_8)
        .isEqualTo(before
            .replace("Old", "A \\\"b\\\"\\nc")
            .replace("1.10", "1.10,\n\t\t\t\"tags\": [\n\t\t\t\t\"a\"\n\t\t\t]"));
  }

  private static String table(String fields) {
    return HEAD + "  - name: t\n" + fields.replace('~', '\n').indent(4).replaceAll("(?m)^ +$", "");
  }

  private static Description text(String text) {
    return new Description(text, new TreeMap<>(), 0);
  }

  private static ContractEdit describe(@Nullable String column, String text) {
    return new ContractEdit.SetDescription(column, List.of(), text(text));
  }

  static ContractEdit column(String name, @Nullable String after) {
    String contract = HEAD + "  - {name: t, properties: [{name: %s}]}".formatted(name);
    return new ContractEdit.AddColumn(
        read("c.yaml", contract.getBytes(UTF_8)).get(0).columns().get(0),
        Structure.ofTypes(Map.of(name, "string")).columns().get(0),
        after);
  }

  static List<Asset> read(String path, byte[] bytes) {
    return new ContractReader(Governance.DEFAULT, Map.of()).read(path, bytes).assets();
  }

  private static EditOutcome outcome(String before, ContractEdit edit) {
    return edit("c.yaml", before.getBytes(UTF_8), false, edit).outcomes().get(0);
  }

  private static String edited(String before, ContractEdit... edits) {
    ContractEditor.Result result = edit("c.yaml", before.getBytes(UTF_8), false, edits);
    assertThat(result.outcomes()).extracting(EditOutcome::reason).containsOnlyNulls();
    return new String(result.bytes(), UTF_8);
  }

  private static ContractEditor.Result edit(
      String path, byte[] bytes, boolean acceptRisk, ContractEdit... edits) {
    AssetHeader table = read(path, bytes).get(0).header();
    return ContractEditor.edit(
        path,
        bytes,
        Stream.of(edits).map(edit -> new AssetEdit(table, edit)).toList(),
        Governance.DEFAULT,
        Map.of(),
        acceptRisk);
  }
}
