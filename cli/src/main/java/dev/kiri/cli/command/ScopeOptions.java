package dev.kiri.cli.command;

import dev.kiri.contracts.naming.Reference;
import dev.kiri.planner.scope.Filter;
import java.util.ArrayList;
import java.util.List;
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

  Filter toFilter() {
    return new Filter(types.toSet(), references.stream().map(Reference::parse).toList());
  }
}
