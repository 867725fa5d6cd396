package dev.kiri.catalog;

import static dev.kiri.catalog.schema.Tables.LIVE_TARGET;
import static dev.kiri.catalog.schema.Tables.OBSERVED;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.store.Verification;
import dev.kiri.planner.observed.ObservationId;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;
import dev.kiri.planner.observed.PullCoverage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** What pulls and verifies have read from one target. */
public record StoredObservations(Database database, String target) {

  public Optional<PullInfo> info() {
    return database.read(this::info);
  }

  /** In the order of their ids. */
  public void forEachRow(ObservationKind kind, Consumer<ObservedRow> action) {
    database.read(sql -> {
      try (Stream<ObservedRow> rows =
          new ObservedRows(sql, target).stream(kind, DSL.noCondition())) {
        rows.forEach(action);
      }
      return kind;
    });
  }

  public <T extends Observed> List<T> all(ObservationKind kind, Class<T> type) {
    List<T> all = new ArrayList<>();
    forEachRow(kind, row -> all.add(type.cast(row.observed())));
    return all;
  }

  public Optional<Observed> find(ObservationId item) {
    return database.read(sql -> {
      try (Stream<ObservedRow> rows =
          new ObservedRows(sql, target).stream(item.source(), OBSERVED.ID.eq(item.id()))) {
        return rows.filter(row -> row.item().equals(item)).findFirst().map(ObservedRow::observed);
      }
    });
  }

  public SortedMap<ObjectId, Verification> verifications() {
    return database.read(sql -> new DriftRows(sql, target).all());
  }

  Optional<PullInfo> info(DSLContext sql) {
    return sql.selectFrom(LIVE_TARGET)
        .where(LIVE_TARGET.NAME.eq(target))
        .fetchOptional(row -> new PullInfo(
            row.getHost(),
            row.getPlatform(),
            row.getMetastoreId(),
            toInstant(row.getPulledAt()),
            toInstant(row.getVerifiedAt()),
            JsonColumns.read(row.getCoverage(), PullCoverage.class),
            JsonColumns.read(row.getExtents(), PullExtents.class)));
  }

  private static @Nullable Instant toInstant(@Nullable String text) {
    return text == null ? null : Instant.parse(text);
  }
}
