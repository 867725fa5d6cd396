package dev.kiri.targets.properties;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.planner.Change;
import dev.kiri.planner.CommaList;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.Obstacle;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class KiriPropertiesTest {
  private static final Set<String> COLUMNS = Set.of("a", "a.b", "x,y");

  @Test
  void namesWithDotsAndCommasReadBackAsWritten() {
    Map<Key, String> wanted = Map.of(
        Key.tag(null, "cost.centre"),
        "",
        Key.tag("a", "c.d"),
        "1",
        Key.tag("a.b", "c"),
        "2",
        Key.lineage(null, "kiri:asset:source:in,put.csv"),
        "kiri:asset:source:in,put.csv",
        Key.lineage("x,y", "c.s.t"),
        CommaList.join(List.of("p.q", "r,s")));

    KiriProperties.Edit edit = new KiriProperties(Map.of(), COLUMNS)
        .apply(wanted.entrySet().stream()
            .map(entry -> Change.of(entry.getKey(), null, entry.getValue()))
            .toList());

    assertThat(new KiriProperties(edit.updates(), COLUMNS).annotations()).isEqualTo(wanted);
  }

  @Test
  void aTagThatWouldReadBackAsAnotherColumnsIsBlocked() {
    assertThat(new KiriProperties(Map.of(), COLUMNS).ambiguityOf(Key.tag("a", "b.c")))
        .containsInstanceOf(Obstacle.Blocked.class);
  }

  @Test
  void droppingOneUpstreamKeepsTheOthers() {
    KiriProperties properties =
        new KiriProperties(Map.of("kiri.lineage.upstream", "c.s.a,c.s.b"), COLUMNS);

    assertThat(properties
            .apply(List.of(Change.of(Key.lineage(null, "c.s.a"), "c.s.a", null)))
            .updates())
        .isEqualTo(Map.of("kiri.lineage.upstream", "c.s.b"));
    assertThat(properties
            .apply(List.of(Change.of(Key.lineage(null, "c.s.b"), "c.s.b", null)))
            .removals())
        .containsExactly("kiri.lineage.upstream");
  }
}
