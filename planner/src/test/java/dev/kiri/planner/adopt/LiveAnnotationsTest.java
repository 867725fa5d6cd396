package dev.kiri.planner.adopt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.Tag;
import dev.kiri.contracts.config.Governance;
import dev.kiri.planner.Key;
import dev.kiri.planner.diff.FakeDialect;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LiveAnnotationsTest {
  ;

  @Test
  void leavesOutSystemTagsSilentlyAndUnspellableOnesWithARemark() {
    SortedMap<Key, String> values = new TreeMap<>();
    Stream.of("system.certified", "class.email_address", "kiri_managed", "a:b", "tier")
        .forEach(key -> values.put(Key.tag("email", key), "x"));
    List<String> remarks = new ArrayList<>();

    List<Tag> tags = new LiveAnnotations(
            "email", values, Governance.DEFAULT, FakeDialect.of(false), remarks::add)
        .tags();

    assertThat(tags).extracting(Tag::key).containsExactly("tier");
    assertThat(remarks).singleElement().asString().contains("'a:b'");
  }
}
