package dev.kiri.executor;

import static dev.kiri.planner.live.CatalogException.runUnlessForbidden;
import static dev.kiri.planner.live.CatalogException.unlessForbidden;

import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.naming.TableName;
import dev.kiri.executor.http.Once;
import dev.kiri.executor.rest.Visibility;
import dev.kiri.planner.TablePlan;
import dev.kiri.planner.diff.Subject;
import dev.kiri.planner.live.Need;
import dev.kiri.planner.live.TableState;
import dev.kiri.planner.live.Target;
import dev.kiri.planner.scope.Selection;
import dev.kiri.planner.scope.Succession;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Keeps a table from being pruned while a described table that may be its new name is missing: it
 * still holds the data. Thread-safe.
 */
final class RenameGuard {
  private final Target target;
  private final Selection selection;
  private final Governance governance;

  /** Whatever the filters, and looked for only once something is pruned. */
  private final Once<List<TableName>> missing = new Once<>(this::findMissing);

  RenameGuard(Target target, Selection selection, Governance governance) {
    this.target = target;
    this.selection = selection;
    this.governance = governance;
  }

  TablePlan guard(TablePlan prune, TableState live) {
    if (prune.calls().isEmpty()) {
      return prune;
    }
    List<Subject> successors = missing.get().stream()
        .map(selection::subject)
        .filter(subject -> Succession.mayRename(subject, live, governance))
        .toList();
    return successors.isEmpty()
        ? prune
        : prune.heldBack(
            "kiri's annotations are kept until %s exists, since that may be this table's new name"
                .formatted(successors.get(0).table()),
            selection.intentFor(live.name()).awaits(null)
                || successors.stream()
                    .allMatch(subject -> selection.intentFor(subject).awaits(null)));
  }

  private List<TableName> findMissing() {
    SortedSet<TableName> unseen = new TreeSet<>(selection.described());
    for (TableName schema : Visibility.schemasOf(selection.described())) {
      runUnlessForbidden(
          () -> target.forEachTable(
              schema.catalog(), schema.schema(), listed -> unseen.remove(listed.name())),
          askedByNameBelow -> {});
    }
    return unseen.stream()
        .filter(name -> unlessForbidden(
            () -> target.table(name, Need.IF_MARKED).isEmpty(), mayBeMissing -> true))
        .toList();
  }
}
