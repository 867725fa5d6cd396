package dev.kiri.cli.run;

import dev.kiri.catalog.OpenProject;
import dev.kiri.catalog.TableLookup;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.TargetException;
import dev.kiri.graph.delta.DeltaTable;
import dev.kiri.graph.delta.SelectedColumn;
import dev.kiri.graph.delta.SensitiveColumns;
import dev.kiri.targets.DeltaSource;
import dev.kiri.targets.http.Diagnostics;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** A Delta table that is ready to be read, and which of its columns may be seen. */
public record OpenTable(
    String target, DeltaSource source, DeltaTable delta, List<SelectedColumn> columns)
    implements AutoCloseable {
  /** What the user typed. */
  public record Request(String table, List<String> columns, boolean reveal) {}

  /**
   * Unless values are to be revealed, it fails where the contracts or the live tags cannot be read.
   */
  public static OpenTable open(
      Request request,
      Project project,
      TargetConfig config,
      Supplier<OpenProject> opening,
      Diagnostics diagnostics) {
    ObjectId name;
    List<SensitiveColumns> marks = new ArrayList<>();
    try (OpenProject local = opening.get()) {
      TableLookup lookup = new TableLookup(local, config.layout());
      name = lookup.complete(request.table());
      lookup
          .contractsOf(name)
          .forEach(
              contract -> marks.add(SensitiveColumns.declared(contract, project.governance())));
    }
    DeltaSource source = DeltaSource.find(name, config, project.environment(), diagnostics);
    try {
      if (request.reveal()) {
        marks.clear();
      } else {
        marks.addAll(liveMarks(source, project.governance()));
      }
      DeltaTable delta = new DeltaTable(source.name(), source.files());
      Set<String> masked = new HashSet<>();
      marks.forEach(witness -> masked.addAll(witness.masked(delta.columns())));
      return new OpenTable(
          config.name(),
          source,
          delta,
          SelectedColumn.of(request.columns(), delta.columns(), masked));
    } catch (RuntimeException failure) {
      source.close();
      throw failure;
    }
  }

  public String title() {
    return "version " + delta.version() + " of " + source.name();
  }

  @Override
  public void close() {
    source.close();
  }

  private static List<SensitiveColumns> liveMarks(DeltaSource source, Governance governance) {
    try {
      return List.of(
          SensitiveColumns.live(source.columns(), source.tags(), governance),
          SensitiveColumns.inherited(source.containerTags(), governance));
    } catch (TargetException failure) {
      throw new TargetException(
          failure.reason(),
          "the tags of %s, its schema or its catalog cannot be read, so what to mask is unknown: %s"
              .formatted(source.name(), failure.line()));
    }
  }
}
