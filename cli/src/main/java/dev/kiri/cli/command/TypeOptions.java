package dev.kiri.cli.command;

import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.naming.Names;
import dev.kiri.executor.scope.Filter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import picocli.CommandLine.Option;

/** Narrows a command to some sorts of asset. */
final class TypeOptions {
  @Option(
      names = "--type",
      paramLabel = "TYPE",
      split = ",",
      description =
          "Only this layer (source, bronze, silver, gold), or only this kind (table, view, catalog, schema, volume, model). Repeatable.")
  List<String> types = new ArrayList<>();

  Set<String> toSet() {
    for (String type : types) {
      if (!Filter.TYPES.contains(Names.fold(type))) {
        throw new UsageException(
            "unknown --type '%s'; use one of: %s".formatted(type, String.join(", ", Filter.TYPES)));
      }
    }
    return types.stream().map(Names::fold).collect(Collectors.toSet());
  }
}
