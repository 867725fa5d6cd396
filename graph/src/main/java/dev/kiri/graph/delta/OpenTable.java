package dev.kiri.graph.delta;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.Target;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.targets.Targets;
import dev.kiri.targets.http.Diagnostics;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A Delta table that is ready to be read, and which of its columns may be seen. */
public record OpenTable(
    String target, Target catalog, DeltaTable delta, List<SelectedColumn> columns)
    implements AutoCloseable {
  /**
   * A table, the contracts that may describe it, its schema or its catalog, and what the user asked
   * for.
   */
  public record Request(
      ObjectId table, List<Asset> contracts, List<String> columns, boolean reveal) {}

  /** Unless values are to be revealed, it fails where the live tags cannot be read. */
  public static OpenTable open(
      Request request, Project project, TargetConfig config, Diagnostics diagnostics) {
    // Tags are read whether or not the target manages them.
    TargetScope scope = TargetScope.of(project, config, TargetScope.Purpose.PULL);
    Targets targets = new Targets(diagnostics);
    Target catalog = targets.open(scope).target();
    try {
      DeltaSource source =
          DeltaSource.find(request.table(), catalog, scope, targets.settingsOf(scope));
      List<SensitiveColumns> marks = new ArrayList<>();
      if (!request.reveal()) {
        marks.addAll(source.liveMarks());
        marks.forEach(witness -> witness.warnings().forEach(diagnostics.warn()));
        for (Asset contract : request.contracts()) {
          marks.add(SensitiveColumns.declared(contract, project.governance()));
        }
      }
      DeltaTable delta = new DeltaTable(source.name(), source.files());
      Set<String> masked = new HashSet<>();
      marks.forEach(witness -> masked.addAll(witness.masked(delta.columns())));
      List<SelectedColumn> columns = SelectedColumn.of(request.columns(), delta.columns(), masked);
      return new OpenTable(config.name(), catalog, delta, columns);
    } catch (RuntimeException failure) {
      catalog.close();
      throw failure;
    }
  }

  public String title() {
    return "version " + delta.version() + " of " + delta.name();
  }

  @Override
  public void close() {
    catalog.close();
  }
}
