package dev.kiri.planner.scope;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.Column;
import dev.kiri.planner.diff.FakeDialect;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnChangesTest {
  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
          id int, mail string | id int | column 'mail' (string) is dropped
          id int, mail string | id int, email string | column 'mail' (string) is renamed to 'email' (string)
          id int, mail string | id int, age int | column 'mail' (string) is dropped
          id int, mail string | mail string, ID bigint | column 'id' is retyped from int to bigint
          id int | added date, ID int |
          """)
  void namesWhatCanBreakAQuery(String then, String now, String change) {
    assertThat(ColumnChanges.between(columns(then), columns(now), FakeDialect.of(false)))
        .isEqualTo(Stream.ofNullable(change).toList());
  }

  private static List<Column> columns(String list) {
    return Stream.of(list.split(", "))
        .map(column -> column.split(" "))
        .map(parts -> new Column(
            parts[0], parts[0], 1, parts[1], null, false, null, null, false, null, null, List.of(),
            List.of(), Map.of()))
        .toList();
  }
}
