package dev.kiri.cli.command;

import dev.kiri.cli.run.Edition;
import dev.kiri.cli.run.ExitCodes;
import dev.kiri.cli.run.OpenGraph;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.text.Printable;
import dev.kiri.graph.csv.CsvColumn;
import dev.kiri.graph.delta.OpenTable;
import dev.kiri.graph.delta.SelectedColumn;
import dev.kiri.graph.kuzu.CopiedLabel;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "copy",
    description =
        "Load the rows of a Delta table as nodes for 'kiri graph query'. Sensitive columns are masked.",
    footer = {"%nExample:", "  kiri graph copy unity.default.numbers --into Number --key as_int"})
final class CopyCommand implements Callable<Integer> {
  @Mixin
  RowOptions rows;

  @Option(
      names = "--into",
      required = true,
      paramLabel = "LABEL",
      description = "The label of the nodes. An earlier copy into it is replaced.")
  String label = "";

  @Option(
      names = "--key",
      paramLabel = "COLUMN",
      description = "A column that is unique and never null. Default: the row's number.")
  @Nullable
  String key;

  @Override
  public Integer call() {
    Edition.requireFull("kiri graph copy");
    CopiedLabel.requireFree(label);
    Project project = rows.project.load();
    try (OpenTable table = rows.openTable(project)) {
      CopiedLabel nodes = new CopiedLabel(
          label,
          table.columns().stream()
              .map(column -> new CsvColumn(column.name(), table.delta().propertyType(column)))
              .toList(),
          key == null
              ? CopiedLabel.ROW_NUMBER
              : SelectedColumn.key(key, table.columns()).name());
      long count = OpenGraph.copies(project, table.target())
          .replace(nodes, table.delta().rows(table.columns(), Long.MAX_VALUE));
      rows.console()
          .say("Copied %s from %s into %s."
              .formatted(Printable.count(count, "row"), table.title(), label));
      return ExitCodes.OK;
    }
  }
}
