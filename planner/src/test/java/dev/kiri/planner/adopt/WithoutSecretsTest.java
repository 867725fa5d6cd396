package dev.kiri.planner.adopt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.Structure;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.LiveState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WithoutSecretsTest {
  private static final String SECRET = "From jdbc:postgresql://db/x?password=hunter2";

  @Test
  void leavesOutEachSecretWithOneRemarkAndKeepsTheRest() {
    LiveState live = LiveState.of(
        ObjectId.ofTable("c", "s", "t"),
        Map.of(
            Key.comment(null), "Orders.",
            Key.comment("payer"), SECRET,
            Key.tag(null, "db_password"), "hunter2",
            Key.tag(null, "https://me:hunter2@host"), "",
            Key.tag(null, "kiri_owner"), SECRET,
            Key.tag("payer", "token_type"), "jwt"));
    Structure.Member iban = new Structure.Member("iban", "string", true, SECRET, null, List.of());
    List<Structure.Member> columns = List.of(
        new Structure.Member("payer", "struct<iban:string>", true, SECRET, null, List.of(iban)),
        new Structure.Member(
            "payee",
            "struct<iban:string COMMENT '" + SECRET + "'>",
            true,
            "",
            null,
            List.of(iban)));
    List<String> remarks = new ArrayList<>();

    LiveState safe = WithoutSecrets.of(
        live, new Structure(columns, List.of(), List.of(), List.of()), remarks::add);

    assertThat(safe.values()).containsOnlyKeys(Key.comment(null), Key.tag("payer", "token_type"));
    assertThat(safe.toString() + remarks).doesNotContain("hunter2");
    assertThat(remarks)
        .hasSize(6)
        .contains(
            "the comment of column 'payer' is left out: it seems to hold a secret",
            "the comment of field 'payer.iban' is left out: it seems to hold a secret");
  }
}
