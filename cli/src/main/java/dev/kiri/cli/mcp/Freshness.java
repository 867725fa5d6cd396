package dev.kiri.cli.mcp;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.catalog.PullInfo;
import dev.kiri.cli.report.Json;
import dev.kiri.contracts.text.Printable;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** How old the live half of an answer is, and what it lacks. */
final class Freshness {
  private static final int MOST_GAPS = 10;

  private Freshness() {}

  static ObjectNode of(String target, Optional<PullInfo> pull, Instant now) {
    ObjectNode json = Json.object()
        .put("target", target)
        .put("pulled", age(pull.map(PullInfo::pulledAt), now))
        .put("verified", age(pull.map(PullInfo::verifiedAt), now));
    List<String> gaps = pull.stream()
        .flatMap(info -> info.unread().stream())
        .map(gap -> (gap.source().label() + " " + gap.place()).strip())
        .distinct()
        .toList();
    ArrayNode shown = json.putArray("not_read");
    gaps.stream().limit(MOST_GAPS).forEach(shown::add);
    if (gaps.size() > MOST_GAPS) {
      shown.add("and " + (gaps.size() - MOST_GAPS) + " more");
    }
    return json;
  }

  private static String age(Optional<Instant> time, Instant now) {
    return time.map(then -> {
          Duration age = Duration.between(then, now);
          String span = age.toHours() >= 48
              ? Printable.count(age.toDays(), "day")
              : age.toMinutes() >= 120
                  ? Printable.count(age.toHours(), "hour")
                  : Printable.count(Math.max(0, age.toMinutes()), "minute");
          return "%s ago, at %s".formatted(span, then.truncatedTo(ChronoUnit.SECONDS));
        })
        .orElse("never");
  }
}
