package dev.kiri.targets.properties;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.Structure;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.Change;
import dev.kiri.planner.CommaList;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.live.Obstacle;
import dev.kiri.planner.live.Storage;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class KiriPropertiesTest {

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

    KiriProperties.Edit edit = new KiriProperties(tableWith(Map.of()))
        .apply(wanted.entrySet().stream()
            .map(entry -> Change.of(entry.getKey(), null, entry.getValue()))
            .toList());

    assertThat(tableWith(edit.updates()).values()).isEqualTo(wanted);
  }

  @Test
  void aTagThatWouldReadBackAsAnotherColumnsIsBlocked() {
    assertThat(KiriProperties.ambiguityOf(Key.tag("a", "b.c"), tableWith(Map.of())))
        .containsInstanceOf(Obstacle.Blocked.class);
  }

  @Test
  void droppingOneUpstreamKeepsTheOthers() {
    KiriProperties properties =
        new KiriProperties(tableWith(Map.of("kiri.lineage.upstream", "c.s.a,c.s.b")));

    assertThat(properties
            .apply(List.of(Change.of(Key.lineage(null, "c.s.a"), "c.s.a", null)))
            .updates())
        .isEqualTo(Map.of("kiri.lineage.upstream", "c.s.b"));
    assertThat(properties
            .apply(List.of(Change.of(Key.lineage(null, "c.s.b"), "c.s.b", null)))
            .removals())
        .containsExactly("kiri.lineage.upstream");
  }

  private static LiveState tableWith(Map<String, String> properties) {
    return KiriProperties.read(LiveState.of(
        ObjectId.ofTable("c", "s", "t"),
        Map.of(),
        Structure.ofTypes(Map.of("a", "int", "a.b", "int", "x,y", "int")),
        Storage.of("", "", ""),
        properties));
  }
}
