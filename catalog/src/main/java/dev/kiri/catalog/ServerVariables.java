package dev.kiri.catalog;

import static dev.kiri.catalog.schema.Tables.ASSET;
import static dev.kiri.catalog.schema.Tables.IMPORT_STATE;
import static dev.kiri.catalog.schema.Tables.SERVER_VARIABLE;
import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jooq.DSLContext;

/**
 * Notices when a variable in a contract's {@code servers} has another value than the stored lineage
 * was resolved with. Only a digest of the values is kept.
 */
record ServerVariables(DSLContext sql, Map<String, String> environment) {
  boolean areAsStored() {
    return sql.fetchExists(IMPORT_STATE, IMPORT_STATE.VARIABLES.eq(digest()));
  }

  /** Stores today's values, and gives the folded names of the assets that they may have moved. */
  Set<String> update() {
    Set<String> moved = new HashSet<>();
    if (!areAsStored()) {
      sql.update(IMPORT_STATE).set(IMPORT_STATE.VARIABLES, digest()).execute();
      sql.select(ASSET.NAME_KEY, ASSET.LOGICAL_KEY)
          .from(ASSET)
          .where(ASSET.ID.in(sql.select(SERVER_VARIABLE.ASSET).from(SERVER_VARIABLE)))
          .forEach(row -> Collections.addAll(moved, row.value1(), row.value2()));
    }
    return moved;
  }

  private String digest() {
    return Digests.sha256(sql
        .selectDistinct(SERVER_VARIABLE.NAME)
        .from(SERVER_VARIABLE)
        .orderBy(SERVER_VARIABLE.NAME)
        .fetch(SERVER_VARIABLE.NAME)
        .stream()
        .map(name -> environment.containsKey(name) ? name + "=" + environment.get(name) : name)
        .collect(joining("\0")));
  }
}
