package dev.kiri.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExampleContractsTest {
  static List<Path> contracts() throws IOException {
    return ExampleEstate.contractsIn(Checkout.EXAMPLE.resolve("contracts"));
  }

  @ParameterizedTest
  @MethodSource("contracts")
  void passesTheOfficialSchema(Path contract) throws IOException {
    Schema odcs = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2019_09)
        .getSchema(Files.readString(Checkout.shared("odcs/odcs-json-schema-v3.1.0.json")));

    assertThat(odcs.validate(new YAMLMapper().readTree(contract.toFile()))).isEmpty();
  }
}
