package dev.kiri.cli.command;

import dev.kiri.cli.run.MergeBase;
import dev.kiri.cli.run.OpenProject;
import dev.kiri.cli.run.TargetSession;
import dev.kiri.contracts.naming.Reference;
import dev.kiri.executor.scope.Filter;
import dev.kiri.executor.scope.Subset;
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
          "Only what the contracts and kiri.yml changed since the merge base with this Git revision.")
  @Nullable
  String changedSince;

  /** Null without --changed-since. */
  @Nullable
  MergeBase mergeBase(OpenProject workspace, TargetSession remote, boolean partial) {
    return changedSince == null ? null : MergeBase.open(changedSince, workspace, remote, partial);
  }

  Filter toFilter(@Nullable MergeBase base) {
    return toFilter(base == null ? new Subset.Everything() : base.subset());
  }

  Filter toFilter(Subset subset) {
    return new Filter(types.toSet(), references.stream().map(Reference::parse).toList(), subset);
  }
}
