package dev.kiri.cli.mcp;

import dev.kiri.catalog.PullInfo;
import dev.kiri.contracts.text.Printable;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** How old the live half of an answer is, and what it lacks. */
record Freshness(String target, String pulled, String verified, List<String> notRead) {
  private static final int MOST_GAPS = 10;

  static Freshness of(String target, Optional<PullInfo> pull, Instant now) {
    List<String> gaps = pull.stream()
        .flatMap(info -> info.unread().stream())
        .map(gap -> (gap.source().label() + " " + gap.place()).strip())
        .distinct()
        .toList();
    List<String> shown = new ArrayList<>(gaps.stream().limit(MOST_GAPS).toList());
    if (gaps.size() > MOST_GAPS) {
      shown.add("and " + (gaps.size() - MOST_GAPS) + " more");
    }
    return new Freshness(
        target,
        pull.map(PullInfo::pulledAt).map(then -> age(then, now)).orElse("never"),
        pull.map(PullInfo::verifiedAt).map(then -> age(then, now)).orElse("never"),
        shown);
  }

  private static String age(Instant then, Instant now) {
    Duration age = Duration.between(then, now);
    String span = age.toHours() >= 48
        ? Printable.count(age.toDays(), "day")
        : age.toMinutes() >= 120
            ? Printable.count(age.toHours(), "hour")
            : Printable.count(Math.max(0, age.toMinutes()), "minute");
    return "%s ago, at %s".formatted(span, then.truncatedTo(ChronoUnit.SECONDS));
  }
}
