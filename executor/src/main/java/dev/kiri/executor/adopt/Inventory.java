package dev.kiri.executor.adopt;

import static dev.kiri.executor.live.TargetException.runUnlessForbidden;

import dev.kiri.contracts.Structure;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.executor.live.ListedObject;
import dev.kiri.executor.live.Target;
import dev.kiri.executor.work.Workers;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.live.ReadOptions;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Reads the tables of a catalog whole, whatever the contracts say. */
public record Inventory(Target target, int concurrency) {
  /**
   * Hands over each wanted table from several threads. One that is forbidden is named with the
   * reason, and any other failure is thrown.
   */
  public void read(
      String catalog,
      List<String> schemas,
      Predicate<ObjectId> wanted,
      BiConsumer<LiveState, Structure> tables,
      BiConsumer<ObjectId, String> unreadable) {
    try (Workers workers = new Workers(concurrency)) {
      Consumer<ListedObject> readWhole = listed -> {
        if (wanted.test(listed.name())) {
          workers.submit(() -> runUnlessForbidden(
              () -> listed
                  .reader()
                  .apply(ReadOptions.WHOLE)
                  .ifPresent(table -> tables.accept(table.state(), target.structureOf(table))),
              reason -> unreadable.accept(listed.name(), reason)));
        }
      };
      for (String schema : schemas) {
        workers.submit(() -> runUnlessForbidden(
            () -> target.forEachTable(catalog, schema, readWhole),
            reason ->
                unreadable.accept(new ObjectId(ObjectKind.LISTING, catalog, schema, ""), reason)));
      }
      workers.await();
    }
  }
}
