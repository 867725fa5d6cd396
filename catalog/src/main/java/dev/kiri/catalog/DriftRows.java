package dev.kiri.catalog;

import static dev.kiri.catalog.schema.Tables.DRIFT;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.executor.store.Store;
import dev.kiri.executor.store.Verification;
import dev.kiri.executor.store.VerifyScope;
import dev.kiri.planner.Finding;
import dev.kiri.planner.observed.Redaction;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.impl.DSL;

/** The stored verifications of one target. */
final class DriftRows implements Store.Verifications {
  private static final Field<?>[] KEY = {
    DRIFT.TARGET, DRIFT.OBJECT_KIND, DRIFT.CATALOG_NAME, DRIFT.SCHEMA_NAME, DRIFT.OBJECT_NAME
  };

  private final DSLContext sql;
  private final String target;

  /** Most objects have the same scope. */
  private final Map<String, VerifyScope> scopes = new HashMap<>();

  DriftRows(DSLContext sql, String target) {
    this.sql = sql;
    this.target = target;
  }

  SortedMap<ObjectId, Verification> all() {
    return new TreeMap<>(sql.selectFrom(DRIFT)
        .where(DRIFT.TARGET.eq(target))
        .fetchMap(DriftRows::toId, this::toVerification));
  }

  @Override
  public List<ObjectId> ids() {
    return sql.select(KEY).from(DRIFT).where(DRIFT.TARGET.eq(target)).fetch(DriftRows::toId);
  }

  @Override
  public Map<ObjectId, Verification> of(Collection<ObjectId> ids) {
    return sql.selectFrom(DRIFT)
        .where(DSL.row(KEY).in(ids.stream().map(id -> DSL.row(keyOf(id))).toList()))
        .fetchMap(DriftRows::toId, this::toVerification);
  }

  @Override
  public void put(Map<ObjectId, Verification> byId) {
    delete(byId.keySet());
    Batch added = Batch.insertInto(sql, DRIFT);
    byId.forEach((id, verification) -> added.add(
        target,
        id.kind().name(),
        id.catalog(),
        id.schema(),
        id.object(),
        JsonColumns.write(
            verification.findings().stream().map(Redaction::finding).toList()),
        JsonColumns.write(verification.scope()),
        Objects.toString(verification.asOf(), null)));
    added.run();
  }

  @Override
  public void delete(Collection<ObjectId> ids) {
    Batch deleted = Batch.deleteFrom(sql, DRIFT, KEY);
    ids.forEach(id -> deleted.add(keyOf(id)));
    deleted.run();
  }

  private Object[] keyOf(ObjectId id) {
    return new Object[] {target, id.kind().name(), id.catalog(), id.schema(), id.object()};
  }

  private static ObjectId toId(Record row) {
    return new ObjectId(
        ObjectKind.valueOf(row.get(DRIFT.OBJECT_KIND)),
        row.get(DRIFT.CATALOG_NAME),
        row.get(DRIFT.SCHEMA_NAME),
        row.get(DRIFT.OBJECT_NAME));
  }

  private Verification toVerification(Record row) {
    String scope = row.get(DRIFT.SCOPE);
    String time = row.get(DRIFT.VERIFIED_AT);
    return new Verification(
        scope == null
            ? VerifyScope.NOTHING
            : scopes.computeIfAbsent(scope, json -> JsonColumns.read(json, VerifyScope.class)),
        List.of(JsonColumns.read(row.get(DRIFT.FINDINGS), Finding[].class)),
        time == null ? null : Instant.parse(time));
  }
}
