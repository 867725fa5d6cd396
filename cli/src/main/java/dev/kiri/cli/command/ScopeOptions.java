package dev.kiri.cli.command;

import dev.kiri.catalog.OpenProject;
import dev.kiri.catalog.git.MergeBase;
import dev.kiri.contracts.naming.Reference;
import dev.kiri.executor.scope.Filter;
import dev.kiri.executor.scope.Subset;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.planner.live.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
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
          "Only what the contracts, kiri.yml and waivers.yml changed since the merge base with this Git revision.")
  @Nullable
  String changedSince;

  /** Null without --changed-since. */
  @Nullable
  MergeBase mergeBase(OpenProject open, TargetScope scope) {
    return changedSince == null
        ? null
        : MergeBase.open(changedSince, open, scope.config().name());
  }

  Filter toFilter(
      @Nullable MergeBase base, TargetScope scope, Supplier<Dialect> dialect, boolean partial) {
    Subset subset =
        base == null ? new Subset.Everything() : base.subset(scope, dialect.get(), partial);
    return new Filter(types.toSet(), references.stream().map(Reference::parse).toList(), subset);
  }
}
