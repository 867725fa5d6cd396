package dev.kiri.executor.plan;

import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.executor.live.ListedObject;
import dev.kiri.executor.live.Target;
import dev.kiri.executor.scope.Selection;
import dev.kiri.executor.work.Workers;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Lists every object in the catalogs that a target reaches, one schema to a worker. */
record CatalogScan(Target target, Selection selection, Workers workers, ReadFailures failures) {
  /**
   * The catalogs come from the target's pattern and not only from today's contracts, so that a
   * deleted domain's objects are found.
   */
  void forEach(Consumer<ListedObject> action) {
    Set<String> catalogs = new TreeSet<>(selection.catalogs());
    String pattern = selection.catalogPattern();
    if (pattern.contains("*")) {
      Predicate<String> reached = Names.wildcard(pattern).asMatchPredicate();
      failures.attempt(
          ObjectId.ROOT.as(ObjectKind.LISTING),
          () -> target.names(ObjectId.ROOT, ObjectKind.CATALOG).stream()
              .filter(reached)
              .forEach(catalogs::add));
    } else {
      catalogs.add(pattern);
    }
    catalogs.stream().map(ObjectId::ofCatalog).forEach(catalog -> {
      ifMarkable(catalog.kind(), () -> action.accept(ListedObject.named(catalog, target)));
      list(catalog, ObjectKind.SCHEMA, schema -> {
        ifMarkable(ObjectKind.SCHEMA, () -> action.accept(schema));
        Stream.of(ObjectKind.TABLE, ObjectKind.VOLUME, ObjectKind.MODEL)
            .forEach(kind -> ifMarkable(kind, () -> list(schema.id(), kind, action)));
      });
    });
  }

  /** No other object can be extra, and one that a contract describes is asked for by name. */
  private void ifMarkable(ObjectKind kind, Runnable read) {
    if (target.dialect().takesTags(kind) && selection.mayConcern(kind)) {
      read.run();
    }
  }

  private void list(ObjectId parent, ObjectKind kind, Consumer<ListedObject> action) {
    if (!selection.exclusions().cover(parent)) {
      workers.submit(() ->
          failures.attempt(parent.as(ObjectKind.LISTING), () -> target.list(parent, kind, action)));
    }
  }
}
