package dev.kiri.cli.command;

import dev.kiri.catalog.OpenProject;
import dev.kiri.cli.report.AssetDetails;
import dev.kiri.cli.report.AssetText;
import dev.kiri.cli.run.DeclaredAssets;
import dev.kiri.cli.run.ExitCodes;
import dev.kiri.contracts.Asset;
import dev.kiri.contracts.naming.Edge;
import dev.kiri.contracts.naming.NamedAsset;
import dev.kiri.contracts.naming.Reference;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "show",
    description = "Show what the contracts say about one asset or column.",
    footer = {"%nExample:", "  kiri catalog show kiri:asset:silver:customer#email"})
final class ShowCommand implements Callable<Integer> {
  @Mixin
  ProjectOptions project;

  @Mixin
  FormatOptions output;

  @Mixin
  TargetOptions target;

  @Parameters(
      paramLabel = "REF",
      description = "A URN, a name or a three-part name, with #column for a column.")
  String typed;

  @Override
  public Integer call() {
    Reference reference = Reference.parse(typed);
    try (OpenProject local = project.open(project.load(output.file))) {
      NamedAsset named = local.find(reference);
      DeclaredAssets declared = DeclaredAssets.of(local, target.name);
      Asset asset = declared.load(named);
      List<Edge> edges = declared.edgesInto(named, asset);
      if (reference.column() == null) {
        AssetDetails whole = AssetDetails.of(named.urn(), asset, edges);
        output.write(out -> AssetText.writeAsset(whole, out), whole);
      } else {
        AssetDetails.ColumnDetails column =
            AssetDetails.of(asset, asset.requireColumn(reference.column()), edges);
        output.write(out -> AssetText.writeColumn(named.urn(), column, out), column);
      }
      return ExitCodes.OK;
    }
  }
}
