package dev.kiri.planner.adopt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.Tag;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.naming.TableName;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AnnotatedTest {
  private static final Dialect ANY_KEY = new Dialect() {
    @Override
    public TableName stored(TableName name) {
      return name;
    }

    @Override
    public String legalTagKey(String key) {
      return key;
    }

    @Override
    public Optional<TagLimits> sharedTagLimits() {
      return Optional.empty();
    }

    @Override
    public boolean typesDiffer(String declared, String live) {
      return false;
    }
  };

  @Test
  void leavesOutSystemTagsSilentlyAndUnspellableOnesWithARemark() {
    SortedMap<Key, String> values = new TreeMap<>();
    Stream.of("system.certified", "class.email_address", "kiri_managed", "a:b", "tier")
        .forEach(key -> values.put(Key.tag("email", key), "x"));
    List<String> remarks = new ArrayList<>();

    List<Tag> tags =
        new Annotated("email", values, Governance.DEFAULT, ANY_KEY, remarks::add).tags();

    assertThat(tags).extracting(Tag::key).containsExactly("tier");
    assertThat(remarks).singleElement().asString().contains("'a:b'");
  }
}
