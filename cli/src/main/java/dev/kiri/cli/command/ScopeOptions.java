package dev.kiri.cli.command;

import dev.kiri.cli.run.GitChanges;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.naming.Reference;
import dev.kiri.planner.scope.Filter;
import dev.kiri.planner.scope.Subset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The filters of push and verify. */
final class ScopeOptions {
  @Mixin
  TypeOptions types;

  @Option(
      names = "--urn",
      paramLabel = "REF",
      description = "Only this asset or column: a URN, a name or a three-part name. Repeatable.")
  List<String> references = new ArrayList<>();

  @Option(names = "--no-lineage", description = "Neither read, write nor report lineage.")
  boolean noLineage;

  @Option(
      names = "--changed-since",
      paramLabel = "REF",
      description =
          "Only the assets whose contracts differ from this Git revision; everything if kiri.yml does.")
  @Nullable
  String changedSince;

  Filter toFilter(Project project) {
    return toFilter(
        changedSince == null ? new Subset.Everything() : GitChanges.since(changedSince, project));
  }

  Filter toFilter(Subset subset) {
    return new Filter(types.toSet(), references.stream().map(Reference::parse).toList(), subset);
  }
}
