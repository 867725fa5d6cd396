package dev.kiri.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.catalog.ObservedRow;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.observed.Observed;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ObservationBufferTest {
  @Test
  void handsRowsOverInOrderWithoutReadingAhead() {
    try (ObservationBuffer intake = new ObservationBuffer(Map.of())) {
      Stream.of("c", "a b", "b").map(ObservationBufferTest::catalog).forEach(intake::add);
      List<String> reached = new ArrayList<>();

      ObservedRow first =
          intake.rowsExcept(item -> !reached.add(item.id())).iterator().next();

      assertThat(first).isEqualTo(ObservedRow.of(catalog("a b")));
      assertThat(reached).containsExactly("a b");
    }
  }

  private static Observed catalog(String name) {
    return new Observed.Container(ObjectId.ofCatalog(name), "", "Två ord.", new TreeMap<>());
  }
}
