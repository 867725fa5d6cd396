package dev.kiri.contracts;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SuggestionsTest {
  private static final List<String> KNOWN = List.of("name", "internal", "restricted");

  @ParameterizedTest
  @CsvSource({"nmae,name", "NAME,name", "intrenl,internal", "restriced,restricted"})
  void findsTheWordBehindATypo(String typed, String meant) {
    assertThat(Suggestions.closest(typed, KNOWN)).contains(meant);
  }

  @ParameterizedTest
  @ValueSource(strings = {"time", "external", "unrestricted", ""})
  void leavesOtherWordsAlone(String typed) {
    assertThat(Suggestions.closest(typed, KNOWN)).isEmpty();
  }
}
