package dev.kiri.planner.observed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.Structure;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RedactionTest {
  @ParameterizedTest
  @CsvSource({
    "password,     hunter2,                    [redacted]",
    "db.Passwd,    hunter2,                    [redacted]",
    "api_key,      hunter2,                    [redacted]",
    "credentials,  hunter2,                    [redacted]",
    "source,       mysql://me:hunter2@db/shop, mysql://[redacted]@db/shop",
    "has_password, true,                       true",
    "secret,       '',                         ''",
    "secret_level, high,                       high",
    "token_type,   jwt,                        jwt"
  })
  void aTagIsMaskedIfItHoldsASecretAndNotIfItDescribesOne(String key, String value, String shown) {
    assertThat(Redaction.tag(key, value)).isEqualTo(shown);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "password",
        "db.PASSWD",
        "option.pwd",
        "clientSecret",
        "fs.s3a.secret.key",
        "fs.s3a.access.key",
        "fs.azure.account.key.lake.dfs.core.windows.net",
        "api-key",
        "apiKey",
        "refresh_token",
        "private_key",
        "sasl.jaas.config",
        "Authorization",
        "connectionString",
        "azure.sas",
        "basic.auth.user.info",
        "credentials"
      })
  void masksAPropertyWhoseNameSuggestsASecret(String name) {
    assertThat(Redaction.properties(Map.of(name, "hunter2")))
        .containsExactly(Map.entry(name, Redaction.MASK));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "author",
        "primary_key",
        "partition.key",
        "delta.minReaderVersion",
        "passenger_count",
        "tokenizer",
        "disaster_tier"
      })
  void keepsAnOrdinaryProperty(String name) {
    assertThat(Redaction.properties(Map.of(name, "value")))
        .containsExactly(Map.entry(name, "value"));
  }

  static Stream<String> textsWithASecret() {
    return Stream.of(
        "postgres://app:hunter2@db.example.com:5432/shop",
        "redis://:hunter2@cache.example.com",
        "mysql://app:p@ss/hunter2@db.example.com/shop",
        "s3a://key:hunter2@bucket/path",
        "See https://hunter2@git.example.com/repo.git for more",
        "jdbc:oracle:thin:scott/hunter2@db.example.com:1521:orcl",
        "jdbc:postgresql://db.example.com/shop?user=app&password=hunter2&ssl=true",
        "jdbc:sqlserver://db.example.com:1433;user=app;Password={a;hunter2}",
        "DefaultEndpointsProtocol=https;AccountName=lake;AccountKey=hunter2==;",
        "https://lake.example.com/c/f?sv=2024&sig=hunter2%3D",
        "https://bucket.example.com/f?X-Amz-Signature=hunter2",
        "LoginModule required username=\"app\" password=\"a hunter2\";",
        "OPTIONS (user = 'app', password = 'a hunter2')",
        "{\"user\": \"app\", \"client_secret\": \"a\\\" hunter2\"}",
        "{'api_key':'hunter2'}",
        "Log in as app, Password: hunter2",
        "Authorization: Bearer hunter2hunter2hunter2",
        "eyJhbGciOiJub25lIn0.eyJzdWIiOiJhIn0.hunter2",
        "-----BEGIN RSA "
            + "PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\n\nhunter2\n-----END RSA PRIVATE KEY-----");
  }

  @ParameterizedTest
  @MethodSource("textsWithASecret")
  void masksASecretInText(String text) {
    String safe = Redaction.text(text);

    assertThat(safe).doesNotContain("hunter2").contains(Redaction.MASK);
    assertThat(Redaction.text(safe)).isEqualTo(safe);
  }

  @Test
  void masksTokensOfKnownShapesAndKeepsWhatIsAroundThem() {
    for (String token :
        List.of("dapi" + "0a".repeat(16), "AKIA" + "A1".repeat(8), "ghp_" + "x".repeat(36))) {
      assertThat(Redaction.text("Use " + token + " here")).isEqualTo("Use [redacted] here");
    }
    assertThat(Redaction.text("postgres://app:hunter2@db.example.com/shop?password=x&ssl=true"))
        .isEqualTo("postgres://[redacted]@db.example.com/shop?password=[redacted]&ssl=true");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "abfss://container@account.dfs.core.windows.net/silver/customer",
        "wasbs://container@account.blob.core.windows.net/a=1/b=2",
        "Ask sales@example.com or mailto:help@example.com",
        "See https://wiki.example.com/teams/@sales and write to sales@example.com",
        "https://wiki.example.com?owner=sales@example.com",
        "https://wiki.example.com:8443/page/sales@example.com",
        "jdbc:sqlserver://db.example.com:1433;user=app@example.com",
        "ssh://git@git.example.com/repo.git",
        "s3://bucket/event_date=2026-01-01/part-0.parquet",
        "The token: a session's id. Never a password.",
        "Basic characteristics/measurements of a device",
        "tokenizer=wordpiece",
        "Password: hashed with sha256",
        "password: varchar(255)",
        "ASIAPACIFICHEADQUARTERS"
      })
  void leavesHarmlessTextAlone(String text) {
    assertThat(Redaction.text(text)).isEqualTo(text);
  }

  /** A pattern that is quadratic would not finish on these, and a recursive one would overflow. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "eyJ",
        "pwd={ ",
        "token",
        "a://b:c ",
        "https://",
        "pwd = \"\\\"",
        "Bearer ",
        "\\x",
        "jdbc:oracle:thin: "
      })
  void getsThroughAMegabyteOfNearMisses(String piece) {
    String text = "secret = \"" + piece.repeat(1_000_000 / piece.length())
        + " \n https://app:hunter2@example.com";

    assertThat(Redaction.text(text).contains("hunter2")).isFalse();
  }

  @Test
  void masksTheCommentsOfNestedFields() {
    Structure.Member field = new Structure.Member(
        "url", "string", true, "ftp://app:hunter2@example.com", null, List.of());
    Structure.Member column =
        new Structure.Member("feed", "struct<url:string>", true, "", null, List.of(field));

    assertThat(Redaction.members(List.of(column)).get(0).members().get(0).comment())
        .isEqualTo("ftp://[redacted]@example.com");
  }
}
