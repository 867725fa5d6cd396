package dev.kiri.catalog;

import static dev.kiri.catalog.schema.Tables.SEARCH_ENTRY;

import java.util.Set;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Which entries a search may return. An empty set or a null admits all, and case is ignored. */
public record SearchFilter(
    Set<String> classifications, @Nullable Boolean pii, Set<String> layers, Set<String> domains) {
  Condition toCondition(DSLContext sql) {
    return DSL.and(
        pii == null ? DSL.noCondition() : SEARCH_ENTRY.PII.eq(pii),
        among(sql, SEARCH_ENTRY.CLASSIFICATION, classifications),
        among(sql, SEARCH_ENTRY.LAYER, layers),
        among(sql, SEARCH_ENTRY.DOMAIN_NAME, domains));
  }

  /** SQLite knows the case of ASCII letters only, so the stored spellings are compared here. */
  private static Condition among(DSLContext sql, Field<String> field, Set<String> wanted) {
    if (wanted.isEmpty()) {
      return DSL.noCondition();
    }
    return field.in(sql.selectDistinct(field).from(SEARCH_ENTRY).fetch(field).stream()
        .filter(stored -> wanted.stream().anyMatch(one -> one.equalsIgnoreCase(stored)))
        .toList());
  }
}
