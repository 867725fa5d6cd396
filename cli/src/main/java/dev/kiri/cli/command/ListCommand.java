package dev.kiri.cli.command;

import dev.kiri.catalog.OpenProject;
import dev.kiri.catalog.StoredAssets;
import dev.kiri.cli.report.AssetDetails;
import dev.kiri.cli.report.AssetText;
import dev.kiri.cli.run.DeclaredAssets;
import dev.kiri.cli.run.ExitCodes;
import dev.kiri.contracts.Asset;
import dev.kiri.contracts.naming.NamedAsset;
import dev.kiri.contracts.text.Printable;
import dev.kiri.executor.scope.Filter;
import dev.kiri.executor.scope.Subset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "list",
    description = "List the assets that the contracts describe.",
    footer = {"%nExample:", "  kiri catalog list --type silver --pii --format json"})
final class ListCommand implements Callable<Integer> {
  @Mixin
  ProjectOptions project;

  @Mixin
  TypeOptions types;

  @Mixin
  FormatOptions output;

  @Mixin
  TargetOptions target;

  @Option(names = "--domain", paramLabel = "NAME", description = "Only this domain. Repeatable.")
  List<String> domains = new ArrayList<>();

  @Option(
      names = "--classification",
      paramLabel = "CLASS",
      split = ",",
      description = "Only assets of this class. Repeatable.")
  List<String> classifications = new ArrayList<>();

  @Option(
      names = "--pii",
      negatable = true,
      description = "Only assets with personal data, or only those without.")
  @Nullable
  Boolean pii;

  @Override
  public Integer call() {
    Filter filter = new Filter(types.toSet(), List.of(), new Subset.Everything());
    try (OpenProject local = project.open(project.load(output.file))) {
      StoredAssets store = local.assets();
      List<NamedAsset> assets = store.all().stream()
          .filter(
              asset -> filter.admits(asset.header()) && isAmong(asset.header().domain(), domains))
          .filter(asset -> (pii == null && classifications.isEmpty()) || admits(store.load(asset)))
          .toList();
      DeclaredAssets declared = DeclaredAssets.of(local, target.name);
      Stream<AssetDetails> details = assets.stream().map(named -> {
        Asset asset = declared.load(named);
        return AssetDetails.of(
            named.urn(), asset, output.isJson() ? declared.edgesInto(named, asset) : List.of());
      });
      output.write(out -> AssetText.writeList(details, out), details);
      project.console().say(Printable.count(assets.size(), "asset") + ".");
      return ExitCodes.OK;
    }
  }

  private boolean admits(Asset asset) {
    return (pii == null || pii == (asset.pii() != null))
        && isAmong(
            asset.classification() == null ? null : asset.classification().value(),
            classifications);
  }

  private static boolean isAmong(@Nullable String value, List<String> wanted) {
    return wanted.isEmpty() || wanted.stream().anyMatch(one -> one.equalsIgnoreCase(value));
  }
}
