package dev.kiri.targets.rest;

import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.Check;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Checks that the catalogs and schemas of some tables can be seen. */
public final class VisibilityCheck {
  private VisibilityCheck() {}

  public static Check of(
      UnityRest rest, Collection<ObjectId> tables, Function<ObjectId, List<String>> grantsToSee) {
    List<String> catalogs = UnityRest.names(rest.catalogs());
    Map<String, List<String>> schemas = new HashMap<>();
    List<ObjectId> unseen = schemasOf(tables).stream()
        .filter(schema -> !catalogs.contains(schema.catalog())
            || !schemas
                .computeIfAbsent(
                    schema.catalog(), catalog -> UnityRest.names(rest.schemas(catalog)))
                .contains(schema.schema()))
        .toList();
    if (unseen.isEmpty()) {
      return Check.of(
          "catalogs",
          Check.Status.OK,
          "%s visible%s"
              .formatted(
                  catalogs.size(),
                  tables.isEmpty() ? "" : ", with every schema that the contracts name"));
    }
    return new Check(
        "catalogs",
        Check.Status.LACKING,
        "absent or hidden: "
            + unseen.stream()
                .map(schema -> schema.catalog() + "." + schema.schema())
                .collect(joining(", ")),
        unseen.stream()
            .flatMap(schema -> grantsToSee.apply(schema).stream())
            .distinct()
            .toList());
  }

  /** Each schema once, as a name with an empty table. */
  public static List<ObjectId> schemasOf(Collection<ObjectId> tables) {
    return tables.stream()
        .map(table -> ObjectId.ofTable(table.catalog(), table.schema(), ""))
        .distinct()
        .sorted()
        .toList();
  }
}
