package dev.kiri.planner.scope;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExclusionsTest {
  @ParameterizedTest
  @CsvSource({
    "lake.sales.*.*, lake.sales,       false",
    "lake.sales.*.*, lake.sales.daily, true",
    "lake.sales.*.*, lake,             false",
    "lake.sales.*,   lake.sales,       true",
    "lake.sales.*,   lake.sales.daily, true",
    "lake.*.*,       lake,             true",
    "lake.*.*.*,     lake,             false",
    "*.scratch.*,    LAKE.Scratch,     true",
    "lake.sales.o*,  lake.sales,       false"
  })
  void skipsAListingOnlyIfAllOfItIsExcluded(String pattern, String container, boolean skipped) {
    assertThat(new Exclusions(List.of(pattern))
            .cover(ObjectId.of(
                container.contains(".") ? ObjectKind.SCHEMA : ObjectKind.CATALOG,
                List.of(container.split("\\.", 2)))))
        .isEqualTo(skipped);
  }

  @Test
  void noPatternSkipsATableThatItDoesNotExclude() {
    Random random = new Random(1);
    List<String> pieces = List.of("a", "b", ".", ".", "*", "*");
    for (int round = 0; round < 5_000; round++) {
      String pattern = random
          .ints(1 + random.nextInt(7), 0, pieces.size())
          .mapToObj(pieces::get)
          .collect(Collectors.joining());
      Exclusions exclusions = new Exclusions(List.of(pattern));
      for (String schema : List.of("b", "b.a")) {
        boolean skipped = exclusions.cover(ObjectId.ofCatalog("a"))
            || exclusions.cover(ObjectId.ofSchema("a", schema));

        assertThat(skipped && !exclusions.cover(ObjectId.ofTable("a", schema, "t")))
            .as("%s hides a.%s.t", pattern, schema)
            .isFalse();
      }
    }
  }
}
