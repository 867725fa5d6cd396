package dev.kiri.cli.command;

import dev.kiri.cli.report.RowPrinter;
import dev.kiri.cli.run.Edition;
import dev.kiri.cli.run.ExitCodes;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.text.Printable;
import dev.kiri.graph.delta.OpenTable;
import dev.kiri.graph.delta.SelectedColumn;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "scan",
    description =
        "Print the rows of a Delta table, found through the catalog. Sensitive columns are masked.",
    footer = {"%nExample:", "  kiri graph scan unity.default.numbers --limit 10 --format csv"})
final class ScanCommand implements Callable<Integer> {
  @Mixin
  RowOptions rows;

  @Mixin
  OutputOptions output;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "At most this many rows. Default: all.")
  long limit = Long.MAX_VALUE;

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (default), json or csv.")
  RowPrinter format = RowPrinter.TEXT;

  @Override
  public Integer call() {
    Edition.requireFull("kiri graph scan");
    if (limit < 0) {
      throw new UsageException("--limit cannot be negative");
    }
    try (OpenTable table = rows.openTable(rows.project.load(output.file))) {
      Iterator<List<@Nullable Object>> read = table.delta().rows(table.columns(), limit);
      output.write(out ->
          format.print(table.columns().stream().map(SelectedColumn::name).toList(), read, out));
      rows.console()
          .say("%s from %s."
              .formatted(Printable.count(table.delta().rowsRead(), "row"), table.title()));
      return ExitCodes.OK;
    }
  }
}
