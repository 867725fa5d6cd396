package dev.kiri.catalog;

import static dev.kiri.catalog.schema.Tables.LIVE_TARGET;
import static dev.kiri.catalog.schema.Tables.OBSERVED;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.observed.ObservationId;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;
import dev.kiri.planner.observed.PullCoverage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** What pulls and verifies have read from one target. */
public record StoredObservations(Database database, String target) {

  /**
   * What one run changes, all in one transaction.
   *
   * @param rows new or changed
   */
  public record Update(
      String host,
      String platform,
      Iterable<ObservedRow> rows,
      Collection<ObservationId> forgotten) {}

  public Optional<PullInfo> info() {
    return database.read(this::info);
  }

  /** The content hash of each stored item. */
  public Map<ObservationId, String> hashes() {
    return hashes(DSL.noCondition());
  }

  /** The same for some tables and their tags. */
  public Map<ObservationId, String> hashesOf(Collection<ObjectId> tables) {
    return hashes(OBSERVED
        .SOURCE
        .in(ObservationKind.TABLES.label(), ObservationKind.TAGS.label())
        .and(OBSERVED.ID.in(tables.stream().map(ObjectId::toString).toList())));
  }

  /** In the order of their ids. */
  public void forEachRow(ObservationKind source, Consumer<ObservedRow> action) {
    database.read(sql -> {
      try (Stream<ObservedRow> rows =
          new ObservedRows(sql, target).stream(source, DSL.noCondition())) {
        rows.forEach(action);
      }
      return source;
    });
  }

  public <T extends Observed> List<T> all(ObservationKind source, Class<T> type) {
    List<T> all = new ArrayList<>();
    forEachRow(source, row -> all.add(type.cast(row.observed())));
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

  /** The sources are those that the pull asked for throughout its extent. */
  public void recordPull(
      Update update,
      String metastoreId,
      PullCoverage coverage,
      PullExtent extent,
      Set<ObservationKind> throughout,
      Instant now) {
    database.write(sql -> {
      apply(sql, update);
      PullInfo earlier = info(sql).orElseThrow();
      new DriftRows(sql, target)
          .delete(update.forgotten().stream()
              .filter(item -> item.source().holdsObjects())
              .map(ObservationId::place)
              .toList());
      return sql.update(LIVE_TARGET)
          .set(LIVE_TARGET.METASTORE_ID, metastoreId)
          .set(LIVE_TARGET.PULLED_AT, now.toString())
          .set(
              LIVE_TARGET.COVERAGE,
              JsonColumns.write(coverage.after(new PullCoverage(earlier.read(), earlier.unread()))))
          .set(LIVE_TARGET.EXTENTS, JsonColumns.write(earlier.extents().after(extent, throughout)))
          .where(LIVE_TARGET.NAME.eq(target))
          .execute();
    });
  }

  public void recordVerify(Update update, VerifyOutcome outcome, Instant now) {
    database.write(sql -> {
      apply(sql, update);
      outcome.storeIn(new DriftRows(sql, target), now);
      return sql.update(LIVE_TARGET)
          .set(LIVE_TARGET.VERIFIED_AT, now.toString())
          .where(LIVE_TARGET.NAME.eq(target))
          .execute();
    });
  }

  private void apply(DSLContext sql, Update update) {
    sql.insertInto(LIVE_TARGET)
        .values(
            target,
            update.host(),
            update.platform(),
            "",
            null,
            null,
            JsonColumns.write(PullCoverage.NONE),
            JsonColumns.write(PullExtents.NONE))
        .onConflict(LIVE_TARGET.NAME)
        .doUpdate()
        .set(LIVE_TARGET.HOST, update.host())
        .set(LIVE_TARGET.PLATFORM, update.platform())
        .execute();
    ObservedRows rows = new ObservedRows(sql, target);
    rows.delete(update.forgotten());
    rows.put(update.rows());
  }

  private Map<ObservationId, String> hashes(Condition condition) {
    return database.read(sql -> new ObservedRows(sql, target).hashes(condition));
  }

  private Optional<PullInfo> info(DSLContext sql) {
    return sql.selectFrom(LIVE_TARGET).where(LIVE_TARGET.NAME.eq(target)).fetchOptional(row -> {
      PullCoverage coverage = JsonColumns.read(row.getCoverage(), PullCoverage.class);
      return new PullInfo(
          row.getHost(),
          row.getPlatform(),
          row.getMetastoreId(),
          toInstant(row.getPulledAt()),
          toInstant(row.getVerifiedAt()),
          coverage.read(),
          coverage.unread(),
          JsonColumns.read(row.getExtents(), PullExtents.class));
    });
  }

  private static @Nullable Instant toInstant(@Nullable String text) {
    return text == null ? null : Instant.parse(text);
  }
}
