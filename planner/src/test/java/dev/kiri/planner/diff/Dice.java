package dev.kiri.planner.diff;

import dev.kiri.contracts.Column;
import dev.kiri.contracts.Description;
import dev.kiri.contracts.Pii;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Tag;
import dev.kiri.contracts.config.Governance;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Seeded choices for the property tests. */
record Dice(Random random) {
  Dice(int seed) {
    this(new Random(seed));
  }

  boolean flip() {
    return random.nextBoolean();
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  <T> List<T> some(List<T> choices) {
    return choices.stream().filter(choice -> flip()).toList();
  }

  /** One of the texts, or no description. */
  Description description(List<String> texts) {
    return flip() ? null : new Description(pick(texts), new TreeMap<>(), 1);
  }

  Stated classification() {
    return flip() ? null : new Stated(pick(Governance.DEFAULT.classifications()), 1);
  }

  Pii pii() {
    return flip() ? null : new Pii(some(List.of("email", "name")), false, 1);
  }

  List<Tag> tags(List<String> keys, List<String> values) {
    return some(keys).stream().map(key -> new Tag(key, pick(values), 1)).toList();
  }

  Column column(String name, List<String> texts, List<String> keys, List<String> values) {
    return new Column(
        name,
        name,
        2,
        "string",
        null,
        false,
        description(texts),
        classification(),
        flip(),
        pii(),
        null,
        tags(keys, values),
        List.of(),
        Map.of());
  }
}
