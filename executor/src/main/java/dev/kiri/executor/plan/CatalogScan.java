package dev.kiri.executor.plan;

import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.executor.live.ListedObject;
import dev.kiri.executor.live.Target;
import dev.kiri.executor.work.Workers;
import dev.kiri.planner.scope.Exclusions;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Lists every table in the catalogs that a target reaches, one schema to a worker. */
record CatalogScan(Target target, Exclusions exclusions, Workers workers, ReadFailures failures) {

  /**
   * The catalogs come from the target's pattern and not only from today's contracts, so that a
   * deleted domain's tables are found.
   */
  void forEachTable(String catalogPattern, Set<String> described, Consumer<ListedObject> action) {
    Set<String> catalogs = new TreeSet<>(described);
    if (catalogPattern.contains("*")) {
      Predicate<String> reached = Names.wildcard(catalogPattern).asMatchPredicate();
      list("", "", () -> target.catalogs().stream().filter(reached).forEach(catalogs::add));
    } else {
      catalogs.add(catalogPattern);
    }
    for (String catalog : catalogs) {
      if (!exclusions.coverAllOf(catalog)) {
        workers.submit(() -> list(catalog, "", () -> scanCatalog(catalog, action)));
      }
    }
  }

  private void scanCatalog(String catalog, Consumer<ListedObject> action) {
    for (String schema : target.schemas(catalog)) {
      if (!exclusions.coverAllOf(catalog + "." + schema)) {
        workers.submit(
            () -> list(catalog, schema, () -> target.forEachTable(catalog, schema, action)));
      }
    }
  }

  private void list(String catalog, String schema, Runnable listing) {
    failures.attempt(new ObjectId(ObjectKind.LISTING, catalog, schema, ""), listing);
  }
}
