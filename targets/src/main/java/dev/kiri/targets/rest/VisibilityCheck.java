package dev.kiri.targets.rest;

import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.executor.live.Check;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Checks that the catalogs and schemas of some objects can be seen. */
public final class VisibilityCheck {
  private VisibilityCheck() {}

  public static Check of(
      UnityRest rest, Collection<ObjectId> ids, Function<ObjectId, List<String>> grantsToSee) {
    Set<ObjectId> seen = new HashSet<>();
    rest.forEach(ObjectId.ROOT, ObjectKind.CATALOG, catalog -> seen.add(catalog.id()));
    int catalogs = seen.size();
    ids.stream()
        .map(id -> ObjectId.ofCatalog(id.catalog()))
        .distinct()
        .filter(seen::contains)
        .toList()
        .forEach(
            catalog -> rest.forEach(catalog, ObjectKind.SCHEMA, schema -> seen.add(schema.id())));
    List<ObjectId> unseen = Stream.concat(
            ids.stream().filter(id -> id.kind() == ObjectKind.CATALOG), schemasOf(ids).stream())
        .filter(schema -> !seen.contains(schema))
        .toList();
    return unseen.isEmpty()
        ? Check.ok(
            "catalogs",
            catalogs + " visible"
                + (ids.isEmpty() ? "" : ", with every schema that the contracts name"))
        : Check.lacking(
            "catalogs",
            "absent or hidden: " + unseen.stream().map(ObjectId::toString).collect(joining(", ")),
            unseen.stream()
                .flatMap(schema -> grantsToSee.apply(schema).stream())
                .distinct()
                .toList());
  }

  /** Those that are among the objects or hold them, each once. */
  public static List<ObjectId> schemasOf(Collection<ObjectId> ids) {
    return ids.stream()
        .filter(id -> !id.schema().isEmpty())
        .map(id -> ObjectId.ofSchema(id.catalog(), id.schema()))
        .distinct()
        .sorted()
        .toList();
  }
}
