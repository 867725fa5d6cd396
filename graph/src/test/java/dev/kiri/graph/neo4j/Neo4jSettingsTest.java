package dev.kiri.graph.neo4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kiri.contracts.UsageException;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nothing here connects. */
class Neo4jSettingsTest {
  @ParameterizedTest
  @CsvSource({
    "bolt://graph.example.com,--allow-unencrypted",
    "neo4j://localhost.example.com:7687,--allow-unencrypted",
    "bolt://neo4j:hunter2@localhost,must not hold credentials",
    "http://localhost:7474,not a Bolt address",
    "localhost:7687,not a Bolt address",
    "bolt://local host/hunter2,not a Bolt address",
    "'',NEO4J_URI is not set"
  })
  void refusesAnAddressWithoutShowingThePassword(String uri, String message) {
    assertThatThrownBy(() -> settings(uri, false))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource({
    "neo4j+s://graph.example.com,false,neo4j+s://graph.example.com",
    "neo4j://graph.example.com,true,neo4j://graph.example.com",
    "neo4j://localhost:7687,false,bolt://localhost:7687",
    "bolt://[::1]:7687,false,bolt://[::1]:7687"
  })
  void sendsThePasswordOnlyWhereItIsSafeOrAllowed(String uri, boolean allowed, String used) {
    assertThat(settings(uri, allowed).uri()).hasToString(used);
  }

  private static Neo4jSettings settings(String uri, boolean allowUnencrypted) {
    return Neo4jSettings.from(
        Map.of("NEO4J_URI", uri, "NEO4J_PASSWORD", "hunter2"), allowUnencrypted);
  }
}
