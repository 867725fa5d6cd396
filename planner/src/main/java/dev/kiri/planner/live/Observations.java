package dev.kiri.planner.live;

import dev.kiri.planner.Key;
import dev.kiri.planner.observed.Observed;
import dev.kiri.planner.observed.Redaction;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** What the graph keeps of a live object, with the secrets taken out. */
public final class Observations {
  private Observations() {}

  /** The versions are a model's. */
  public static Observed of(LiveState live, List<Observed.Version> versions) {
    String owner = live.values().getOrDefault(Key.OWNER, "");
    String comment = Redaction.text(live.values().getOrDefault(Key.comment(null), ""));
    SortedMap<String, String> properties = Redaction.properties(live.properties());
    Storage storage = live.storage();
    return switch (live.id().kind()) {
      case CATALOG, SCHEMA -> new Observed.Container(live.id(), owner, comment, properties);
      case VOLUME ->
        new Observed.Volume(
            live.id(), storage.type(), owner, comment, Redaction.text(storage.location()));
      case MODEL -> new Observed.Model(live.id(), owner, comment, versions);
      default ->
        new Observed.Table(
            live.id(),
            storage.type(),
            storage.format(),
            owner,
            comment,
            Redaction.text(storage.location()),
            properties,
            Redaction.members(live.structure().columns()),
            storage.partitions(),
            storage.snapshots(),
            storage.schemaChanges());
    };
  }

  /** In a fixed order. */
  public static Observed.Tags tagsOf(LiveState live) {
    return new Observed.Tags(
        live.id(),
        live.values().entrySet().stream()
            .filter(entry -> entry.getKey().isTag())
            .sorted(Map.Entry.comparingByKey())
            .map(entry -> new Observed.Assignment(
                entry.getKey().column(),
                Redaction.text(entry.getKey().name()),
                Redaction.value(entry.getKey(), entry.getValue())))
            .toList());
  }
}
