package dev.kiri.contracts.editing;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Column;
import dev.kiri.contracts.Pii;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.naming.Names;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Finds where one version of an asset protects its data less than an earlier one. */
record Weakening(Governance governance) {
  /** The first such place, as a clause. */
  Optional<String> between(Asset before, Asset after) {
    Map<String, Column> columns = new HashMap<>();
    after.columns().forEach(column -> columns.put(Names.fold(column.name()), column));
    return before.columns().stream()
        .flatMap(column -> between(
            "the column '%s'".formatted(column.name()),
            StatedValues.of(column),
            Optional.ofNullable(columns.get(Names.fold(column.name()))).map(StatedValues::of))
            .stream())
        .findFirst()
        .or(() -> between(
            "the " + before.header().kind().label(),
            StatedValues.of(before, null).orElseThrow(),
            StatedValues.of(after, null)));
  }

  private Optional<String> between(
      String subject, StatedValues before, Optional<StatedValues> after) {
    Pii had = before.pii();
    if (had != null
        && after
            .map(StatedValues::pii)
            .filter(pii -> pii.categories().containsAll(had.categories()))
            .isEmpty()) {
      return Optional.of("it drops PII from " + subject);
    }
    return after
        .filter(stated -> rankOf(stated) < rankOf(before))
        .map(stated -> "it lowers the class of " + subject);
  }

  private int rankOf(StatedValues stated) {
    return stated.classification() == null ? 0 : governance.rank(stated.classification());
  }
}
