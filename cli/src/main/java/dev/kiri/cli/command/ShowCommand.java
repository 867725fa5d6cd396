package dev.kiri.cli.command;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.cli.report.AssetJson;
import dev.kiri.cli.report.AssetText;
import dev.kiri.cli.report.Json;
import dev.kiri.cli.run.ExitCodes;
import dev.kiri.cli.run.Workspace;
import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Column;
import dev.kiri.contracts.naming.Edge;
import dev.kiri.contracts.naming.NamedAsset;
import dev.kiri.contracts.naming.Reference;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "show",
    description = "Show what the contracts say about one asset or column.",
    footer = {"%nExample:", "  kiri catalog show kiri:asset:silver:customer#email"})
final class ShowCommand implements Callable<Integer> {
  @Mixin
  ProjectOptions project;

  @Mixin
  OutputOptions output;

  @Parameters(
      paramLabel = "REF",
      description = "A URN, a name or a three-part name, with #column for a column.")
  String typed;

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (default) or json.")
  Format format = Format.TEXT;

  @Override
  public Integer call() {
    Reference reference = Reference.parse(typed);
    try (Workspace workspace = project.open(project.load(output.file))) {
      NamedAsset named = workspace.find(reference);
      Asset asset = workspace.assets().load(named);
      List<Edge> edges = workspace.assets().edgesInto(named);
      Column column = reference.column() == null ? null : asset.requireColumn(reference.column());
      output.write(out -> {
        if (format == Format.JSON) {
          ObjectNode whole = AssetJson.of(named.urn(), asset, edges);
          Json.write(
              out,
              json -> json.writeTree(
                  column == null
                      ? whole
                      : whole.path("columns").get(asset.columns().indexOf(column))));
        } else if (column == null) {
          AssetText.writeAsset(named.urn(), asset, edges, out);
        } else {
          AssetText.writeColumn(named.urn(), asset.header().at(), column, edges, out);
        }
      });
      return ExitCodes.OK;
    }
  }
}
