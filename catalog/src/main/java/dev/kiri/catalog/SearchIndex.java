package dev.kiri.catalog;

import static dev.kiri.catalog.schema.Tables.SEARCH_ENTRY;
import static dev.kiri.catalog.schema.Tables.SEARCH_TARGET;
import static dev.kiri.catalog.schema.Tables.SEARCH_VECTOR;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** One target's tables, columns and models, found by their words. */
public record SearchIndex(Database database, String target) {
  private static final int BATCH = 2000;
  private static final Table<Record> WORDS = DSL.table("search_fts");
  private static final Field<Integer> WORDS_NUMBER = DSL.field("search_fts.rowid", Integer.class);

  /** Lower is better. The weights are those of name, context, description and tags. */
  private static final Field<Double> RANK =
      DSL.field("bm25(search_fts, 4.0, 0.5, 1.0, 2.0)", Double.class);

  /** BM25 favours short texts, and a column's is far shorter than its table's. */
  private static final Field<Double> WEIGHT =
      DSL.when(SEARCH_ENTRY.KIND.eq("column"), 1.0).otherwise(1.5);

  /** An entry that a search found. */
  public record Found(SearchEntry.Subject subject, String nameKey) {}

  public boolean isAt(String fingerprint) {
    return database.read(sql -> sql.fetchExists(
        SEARCH_TARGET, SEARCH_TARGET.NAME.eq(target), SEARCH_TARGET.FINGERPRINT.eq(fingerprint)));
  }

  /**
   * Writes only the entries that differ, in one transaction, and drops the vectors that nothing
   * uses.
   */
  public void replace(String fingerprint, Stream<SearchEntry> entries) {
    database.write(sql -> {
      Map<String, Integer> leftOver =
          new HashMap<>(sql.select(SEARCH_ENTRY.CONTENT_HASH, SEARCH_ENTRY.NUMBER)
              .from(SEARCH_ENTRY)
              .where(SEARCH_ENTRY.TARGET.eq(target))
              .fetchMap(SEARCH_ENTRY.CONTENT_HASH, SEARCH_ENTRY.NUMBER));
      Map<String, SearchEntry> pending = new LinkedHashMap<>();
      entries.forEachOrdered(entry -> {
        String hash = Digests.uuid(JsonColumns.write(entry));
        if (leftOver.remove(hash) == null) {
          pending.put(hash, entry);
        }
        if (pending.size() == BATCH) {
          insert(sql, pending);
          pending.clear();
        }
      });
      insert(sql, pending);
      delete(sql, leftOver.values());
      return sql.insertInto(SEARCH_TARGET, SEARCH_TARGET.NAME, SEARCH_TARGET.FINGERPRINT)
          .values(target, fingerprint)
          .onConflict(SEARCH_TARGET.NAME)
          .doUpdate()
          .set(SEARCH_TARGET.FINGERPRINT, fingerprint)
          .execute();
    });
  }

  /** The best matches of an FTS5 expression, with those of the given name first. */
  public List<Found> matching(String expression, String nameKey, SearchFilter filter, int limit) {
    // A cross join makes SQLite start from the matches.
    return database.read(sql -> sql.select(SEARCH_ENTRY.fields())
        .from(WORDS.crossJoin(SEARCH_ENTRY))
        .where(
            DSL.condition("search_fts MATCH ?", expression),
            SEARCH_ENTRY.NUMBER.eq(WORDS_NUMBER),
            SEARCH_ENTRY.TARGET.eq(target),
            filter.toCondition(sql))
        .orderBy(
            DSL.field(SEARCH_ENTRY.NAME_KEY.eq(nameKey)).desc(),
            RANK.times(WEIGHT),
            SEARCH_ENTRY.ID)
        .limit(limit)
        .fetch(SearchIndex::found));
  }

  static Found found(Record row) {
    return new Found(
        new SearchEntry.Subject(
            row.get(SEARCH_ENTRY.KIND),
            row.get(SEARCH_ENTRY.ID),
            row.get(SEARCH_ENTRY.URN),
            row.get(SEARCH_ENTRY.DESCRIPTION),
            row.get(SEARCH_ENTRY.CLASSIFICATION),
            row.get(SEARCH_ENTRY.PII),
            row.get(SEARCH_ENTRY.LAYER),
            row.get(SEARCH_ENTRY.DOMAIN_NAME)),
        row.get(SEARCH_ENTRY.NAME_KEY));
  }

  private void insert(DSLContext sql, Map<String, SearchEntry> byHash) {
    int number = sql.select(DSL.max(SEARCH_ENTRY.NUMBER))
        .from(SEARCH_ENTRY)
        .fetchSingle()
        .get(0, int.class);
    Batch rows = Batch.insertInto(sql, SEARCH_ENTRY);
    String insert =
        "INSERT INTO search_fts (rowid, name, context, description, tags) VALUES (?, ?, ?, ?, ?)";
    Batch words = new Batch(sql, DSL.query(insert, 0, "", "", "", ""));
    for (Map.Entry<String, SearchEntry> hashed : byHash.entrySet()) {
      SearchEntry entry = hashed.getValue();
      SearchEntry.Subject subject = entry.subject();
      SearchEntry.Terms terms = entry.terms();
      number++;
      rows.add(
          number,
          target,
          hashed.getKey(),
          subject.kind(),
          subject.id(),
          subject.urn(),
          subject.description(),
          subject.classification(),
          subject.pii(),
          subject.layer(),
          subject.domain(),
          entry.nameKey(),
          entry.embeddingText(),
          entry.embeddingText() == null ? null : Digests.uuid(entry.embeddingText()));
      words.add(number, terms.name(), terms.context(), terms.description(), terms.tags());
    }
    rows.run();
    words.run();
  }

  private static void delete(DSLContext sql, Collection<Integer> numbers) {
    Batch rows = Batch.deleteFrom(sql, SEARCH_ENTRY, SEARCH_ENTRY.NUMBER);
    Batch words = Batch.deleteFrom(sql, WORDS, WORDS_NUMBER);
    for (int number : numbers) {
      rows.add(number);
      words.add(number);
    }
    rows.run();
    words.run();
    sql.deleteFrom(SEARCH_VECTOR)
        .whereNotExists(DSL.selectOne()
            .from(SEARCH_ENTRY)
            .where(SEARCH_ENTRY.GIST_HASH.eq(SEARCH_VECTOR.GIST_HASH)))
        .execute();
  }
}
