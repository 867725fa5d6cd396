package dev.kiri.catalog;

import static dev.kiri.catalog.schema.Tables.SEARCH_ENTRY;
import static dev.kiri.catalog.schema.Tables.SEARCH_VECTOR;

import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jooq.Cursor;
import org.jooq.Record2;
import org.jooq.impl.DSL;

/**
 * The vectors of one target's entries. Each has length 1, and is shared by all entries with the
 * same embedding text.
 */
public record SearchVectors(Database database, String target) {
  private record Near(int number, double similarity) {}

  /** The embedding texts that have no vector yet. */
  public List<String> lacking() {
    return database.read(sql -> sql.selectDistinct(SEARCH_ENTRY.GIST)
        .from(SEARCH_ENTRY)
        .where(SEARCH_ENTRY.TARGET.eq(target), SEARCH_ENTRY.GIST_HASH.isNotNull())
        .andNotExists(DSL.selectOne()
            .from(SEARCH_VECTOR)
            .where(SEARCH_VECTOR.GIST_HASH.eq(SEARCH_ENTRY.GIST_HASH)))
        .fetch(SEARCH_ENTRY.GIST));
  }

  public void add(Map<String, float[]> byText) {
    database.write(sql -> {
      byText.forEach((embeddingText, vector) -> {
        ByteBuffer bytes = ByteBuffer.allocate(vector.length * Float.BYTES);
        bytes.asFloatBuffer().put(vector);
        sql.insertInto(SEARCH_VECTOR, SEARCH_VECTOR.GIST_HASH, SEARCH_VECTOR.VECTOR)
            .values(Digests.uuid(embeddingText), bytes.array())
            .onConflictDoNothing()
            .execute();
      });
      return byText.size();
    });
  }

  /** The entries nearest to a vector, of those whose cosine with it reaches the floor. */
  public List<SearchIndex.Found> nearest(
      float[] wanted, double floor, SearchFilter filter, int limit) {
    return database.read(sql -> {
      List<Near> near = new ArrayList<>();
      try (Cursor<Record2<Integer, byte[]>> rows = sql.select(
              SEARCH_ENTRY.NUMBER, SEARCH_VECTOR.VECTOR)
          .from(SEARCH_ENTRY
              .join(SEARCH_VECTOR)
              .on(SEARCH_VECTOR.GIST_HASH.eq(SEARCH_ENTRY.GIST_HASH)))
          .where(SEARCH_ENTRY.TARGET.eq(target), filter.toCondition(sql))
          .orderBy(SEARCH_ENTRY.GIST_HASH, SEARCH_ENTRY.ID)
          .fetchLazy()) {
        rows.forEach(row -> near.add(new Near(row.value1(), dot(wanted, row.value2()))));
      }
      return near.stream()
          .filter(one -> one.similarity() >= floor)
          .sorted(Comparator.comparingDouble(Near::similarity).reversed())
          .limit(limit)
          .map(one -> SearchIndex.found(
              sql.fetchSingle(SEARCH_ENTRY, SEARCH_ENTRY.NUMBER.eq(one.number()))))
          .toList();
    });
  }

  private static double dot(float[] wanted, byte[] stored) {
    FloatBuffer other = ByteBuffer.wrap(stored).asFloatBuffer();
    double sum = 0;
    for (float value : wanted) {
      sum += value * other.get();
    }
    return sum;
  }
}
