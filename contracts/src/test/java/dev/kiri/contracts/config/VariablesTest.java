package dev.kiri.contracts.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VariablesTest {
  private static final Map<String, String> ENVIRONMENT =
      Map.of("A", "one", "EMPTY", "", "ODD", "$1\\${A}");

  @ParameterizedTest
  @CsvSource({
    "x${A}y, xoney", "${A:-two}, one", "${B:-two}, two", "${EMPTY:-two}, two", "x${EMPTY}, x",
    "${B:-{layer}}, {layer}", "${A:-{layer}}, one", "${B:-${A}}, one", "${ODD}, $1\\${A}", "$A, $A"
  })
  void expandsAsAShellDoes(String text, String expanded) {
    assertThat(Variables.expand(text, ENVIRONMENT)).isEqualTo(expanded);
  }

  @Test
  void namesTheVariableThatIsUnset() {
    assertThatThrownBy(() -> Variables.expand("${A}${B}", ENVIRONMENT))
        .isInstanceOfSatisfying(
            Variables.UnsetException.class, unset -> assertThat(unset.name()).isEqualTo("B"));
  }
}
