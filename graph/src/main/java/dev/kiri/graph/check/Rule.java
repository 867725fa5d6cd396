package dev.kiri.graph.check;

import dev.kiri.contracts.naming.Names;
import dev.kiri.graph.Estate;
import dev.kiri.planner.observed.Place;
import dev.kiri.planner.observed.Source;
import dev.kiri.planner.observed.Unread;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The checks, each with the source that a pull must have read for it to mean anything. */
public enum Rule {
  PII_LEAK(null),
  CLASS_DROP(null),
  UNDECLARED_LINEAGE(Source.LINEAGE),
  UNOBSERVED_LINEAGE(Source.LINEAGE),
  DETECTED_PII(Source.TAGS),
  NO_CONTRACT(Source.TABLES),
  UNUSED_PII(Source.USAGE);

  private final @Nullable Source needs;

  Rule(@Nullable Source needs) {
    this.needs = needs;
  }

  public String label() {
    return Names.fold(name()).replace('_', '-');
  }

  /** Why the check can see only part of an estate, or none of it. */
  public Optional<String> blindSpotIn(Estate estate) {
    Source source = needs;
    if (source == null) {
      // These work from contracts alone, so only what the catalog has and withheld is a gap.
      return firstGap(
          estate,
          unread -> Set.of(Source.TABLES, Source.TAGS, Source.LINEAGE).contains(unread.source())
              && !unread.place().equals(Place.EVERYWHERE));
    }
    return estate.pull().filter(pull -> pull.read().containsKey(source)).isEmpty()
        ? Optional.of("no pull has read %s; run 'kiri catalog pull'".formatted(source.label()))
        : firstGap(estate, unread -> unread.source() == source);
  }

  private static Optional<String> firstGap(Estate estate, Predicate<Unread> matters) {
    return estate.pull().stream()
        .flatMap(pull -> pull.unread().stream())
        .filter(matters)
        .findFirst()
        .map(unread -> "%s not read%s: %s"
            .formatted(
                unread.source().label(),
                unread.place().equals(Place.EVERYWHERE) ? "" : " in " + unread.place(),
                unread.reason()));
  }
}
