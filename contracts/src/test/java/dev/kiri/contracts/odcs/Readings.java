package dev.kiri.contracts.odcs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Column;
import dev.kiri.contracts.Problem;
import dev.kiri.contracts.config.Governance;
import java.util.Map;

/** Short ways to read a contract in a test. */
final class Readings {
  static final String HEADER = "apiVersion: v3.1.0\nkind: DataContract\n";

  private Readings() {}

  static ContractReader.Reading readFile(String path, byte[] bytes) {
    return new ContractReader(Governance.DEFAULT, Map.of()).read(path, bytes);
  }

  static ContractReader.Reading readFile(String text) {
    return readFile("c.yaml", text.getBytes(UTF_8));
  }

  /** The body starts on line 3. */
  static ContractReader.Reading read(String body) {
    return read(Governance.DEFAULT, body);
  }

  static ContractReader.Reading read(Governance governance, String body) {
    return new ContractReader(governance, Map.of()).read("c.yaml", (HEADER + body).getBytes(UTF_8));
  }

  static Asset asset(String body) {
    return onlyAsset(read(body));
  }

  static Asset onlyAsset(ContractReader.Reading reading) {
    assertThat(reading.problems()).isEmpty();
    assertThat(reading.assets()).hasSize(1);
    return reading.assets().get(0);
  }

  /** A contract of one table with one column, which has these fields in flow style. */
  static String withColumn(String fields) {
    return "schema: [{name: t, properties: [{name: c, " + fields + "}]}]\n";
  }

  static Column column(String fields) {
    return asset(withColumn(fields)).columns().get(0);
  }

  static String onlyProblem(ContractReader.Reading reading) {
    assertThat(reading.problems()).hasSize(1);
    Problem problem = reading.problems().get(0);
    return "%s %s: %s; %s"
        .formatted(problem.severity(), problem.at(), problem.cause(), problem.fix());
  }
}
