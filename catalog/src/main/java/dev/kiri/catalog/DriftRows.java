package dev.kiri.catalog;

import static dev.kiri.catalog.schema.Tables.DRIFT;

import dev.kiri.planner.Finding;
import dev.kiri.planner.observed.Redaction;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jooq.DSLContext;
import org.jooq.Record;

/** The stored verifications of one target, by three-part name. */
final class DriftRows {
  private final DSLContext sql;
  private final String target;

  /** Most tables have the same scope. */
  private final Map<String, VerifyScope> scopes = new HashMap<>();

  DriftRows(DSLContext sql, String target) {
    this.sql = sql;
    this.target = target;
  }

  SortedMap<String, Verification> all() {
    SortedMap<String, Verification> all = new TreeMap<>();
    sql.selectFrom(DRIFT)
        .where(DRIFT.TARGET.eq(target))
        .forEach(row -> all.put(row.getTableName(), toVerification(row)));
    return all;
  }

  Set<String> tables() {
    return sql.select(DRIFT.TABLE_NAME)
        .from(DRIFT)
        .where(DRIFT.TARGET.eq(target))
        .fetchSet(DRIFT.TABLE_NAME);
  }

  /** Those of the tables that have one. */
  Map<String, Verification> of(Collection<String> tables) {
    return sql.selectFrom(DRIFT)
        .where(DRIFT.TARGET.eq(target), DRIFT.TABLE_NAME.in(tables))
        .fetchMap(DRIFT.TABLE_NAME, this::toVerification);
  }

  void put(Map<String, Verification> byTable) {
    delete(byTable.keySet());
    Batch added = Batch.insertInto(sql, DRIFT);
    byTable.forEach((table, verification) -> added.add(
        target,
        table,
        JsonColumns.write(
            verification.findings().stream().map(Redaction::finding).toList()),
        JsonColumns.write(verification.scope()),
        Objects.toString(verification.asOf(), null)));
    added.run();
  }

  void delete(Collection<String> tables) {
    Batch deleted =
        new Batch(sql, sql.deleteFrom(DRIFT).where(DRIFT.TARGET.eq(""), DRIFT.TABLE_NAME.eq("")));
    tables.forEach(table -> deleted.add(target, table));
    deleted.run();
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
