package dev.kiri.graph;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.config.BuiltInTag;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.odcs.ContractReader;
import dev.kiri.planner.observed.Observed;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatasetJoinTest {
  private static final ObjectId TABLE = ObjectId.ofTable("c", "s", "t");
  private static final ObjectId PLACE = TABLE;

  @Test
  void liveTagsAreReadUnderTheProjectsOwnKeys() {
    Dataset dataset = join(
        List.of(member("email")),
        new Observed.Assignment(null, "tier", "gold"),
        new Observed.Assignment(null, "area", "sales"),
        new Observed.Assignment("email", "personal", "true"));

    assertThat(dataset.layer()).isEqualTo("gold");
    assertThat(dataset.domain()).isEqualTo("sales");
    assertThat(dataset.pii()).isTrue();
  }

  @Test
  void aMarkUnderTheDefaultKeyStillCountsUnlessItDenies() {
    Dataset dataset = join(
        List.of(member("email"), member("id")),
        new Observed.Assignment("email", "kiri_is_pii", "true"),
        new Observed.Assignment("id", "PII", "No"));

    assertThat(dataset.attributes()).extracting(Attribute::pii).containsExactly(true, false);
  }

  @Test
  void whatTheCatalogDetectedIsPiiAsItIsForMasking() {
    assertThat(join(
                List.of(member("email")),
                new Observed.Assignment("email", "class.email_address", ""))
            .pii())
        .isTrue();
  }

  @Test
  void aColumnKeepsANameThatANestedFieldsPathSpellsToo() {
    Dataset dataset =
        join(List.of(member("address", member("city"), member("zip")), member("address.city")));

    assertThat(dataset.attributes())
        .extracting(attribute -> attribute.name() + " in " + attribute.parent())
        .containsExactly("address in null", "address.zip in address", "address.city in null");
  }

  @ParameterizedTest
  @CsvSource({
    "mail, buyer buyer.contact buyer.contact.mail",
    "misspelt, buyer buyer.city buyer.contact buyer.contact.mail buyer.contact.kind"
  })
  void aFieldIsNotPiiBecauseItsSiblingIs(String marked, String pii) {
    String text =
        "{apiVersion: v3.1.0, kind: DataContract, schema: [{name: t, properties: [{name: buyer, properties: [{name: contact, properties: [{name: %s, tags: [pii]}]}]}]}]}"
            .formatted(marked);
    Asset contract = new ContractReader(Governance.DEFAULT, Map.of())
        .read("c.yaml", text.getBytes(UTF_8))
        .assets()
        .get(0);

    Dataset dataset = join(
        contract,
        List.of(
            member("buyer", member("city"), member("contact", member("mail"), member("kind")))));

    assertThat(dataset.attributes())
        .filteredOn(Attribute::pii)
        .extracting(Attribute::name)
        .containsExactly(pii.split(" "));
  }

  @Test
  void aNestedFieldHasItsDeclaredDescription() {
    String text =
        "{apiVersion: v3.1.0, kind: DataContract, schema: [{name: t, properties: [{name: buyer, properties: [{name: CITY, description: Where to.}]}]}]}";
    Asset contract = new ContractReader(Governance.DEFAULT, Map.of())
        .read("c.yaml", text.getBytes(UTF_8))
        .assets()
        .get(0);

    assertThat(join(contract, List.of(member("buyer", member("city"), member("zip"))))
            .attributes())
        .extracting(Attribute::description)
        .containsExactly("", "Where to.", "");
  }

  private static Structure.Member member(String name, Structure.Member... fields) {
    return new Structure.Member(
        name, fields.length == 0 ? "string" : "struct", true, "", null, List.of(fields));
  }

  private static Dataset join(List<Structure.Member> columns, Observed.Assignment... tags) {
    return join(null, columns, tags);
  }

  private static Dataset join(
      Asset contract, List<Structure.Member> columns, Observed.Assignment... tags) {
    Governance governance = new Governance(
        new TreeMap<>(),
        Governance.DEFAULT.classifications(),
        false,
        new TreeMap<>(Map.of(
            BuiltInTag.LAYER, "tier", BuiltInTag.DOMAIN, "area", BuiltInTag.IS_PII, "personal")));
    Observed.Table live = new Observed.Table(
        PLACE,
        "MANAGED",
        "DELTA",
        "",
        "",
        "",
        new TreeMap<>(),
        columns,
        List.of(),
        List.of(),
        List.of());
    return new DatasetJoin(
            new TagMeanings(governance),
            Map.of(PLACE, live),
            Map.of(),
            Map.of(PLACE, new Observed.Tags(PLACE, List.of(tags))),
            Map.of(),
            Map.of())
        .of(TABLE, null, contract);
  }
}
