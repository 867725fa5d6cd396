package dev.kiri.graph.lineage;

import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Placement;
import dev.kiri.contracts.Suggestions;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.contracts.naming.Reference;
import dev.kiri.contracts.naming.Urns;
import dev.kiri.graph.Dataset;
import dev.kiri.graph.Estate;
import dev.kiri.graph.Flow;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the one asset or column that a user names, whether a contract or a pull knows it. */
public record AssetFinder(Estate estate) {
  private static final List<Predicate<ObjectKind>> PRECEDENCE = List.of(
      kind -> kind == ObjectKind.TABLE, kind -> !kind.isContainer(), ObjectKind::isContainer);

  Flow.End find(Reference reference) {
    Dataset dataset = dataset(reference);
    String typed = reference.column();
    return typed == null ? new Flow.End(dataset.id(), null) : column(dataset, typed);
  }

  private Dataset dataset(Reference reference) {
    List<Dataset> found =
        estate.all().filter(dataset -> isExactly(reference, dataset)).toList();
    // A name that several kinds share means the table, and a schema or catalog only at last.
    for (Predicate<ObjectKind> among : PRECEDENCE) {
      if (found.isEmpty()) {
        found = estate
            .all()
            .filter(dataset -> among.test(dataset.kind()) && matches(reference, dataset))
            .toList();
      }
    }
    if (found.isEmpty() && reference.type() == null) {
      found = estate.all().filter(dataset -> namesUnwrapped(reference, dataset)).toList();
    }
    if (found.isEmpty()) {
      List<String> names = estate.all().map(Dataset::name).toList();
      throw new UsageException("neither a contract nor a pull knows '%s'%s"
          .formatted(reference.text(), Suggestions.hint(reference.name(), names)));
    }
    if (found.size() > 1) {
      throw ambiguous(reference, found.stream().map(Dataset::id));
    }
    return found.get(0);
  }

  private Flow.End column(Dataset dataset, String typed) {
    return dataset
        .attribute(typed)
        .or(() -> dataset.attributes().stream()
            .filter(column -> column.declared() != null
                && column.declared().logicalName().equalsIgnoreCase(typed))
            .findFirst())
        .map(column -> new Flow.End(dataset.id(), column.name()))
        .or(() -> Optional.of(new Flow.End(dataset.id(), typed)).filter(this::isInAFlow))
        .orElseThrow(
            () -> new UsageException("%s has no column '%s'".formatted(dataset.id(), typed)));
  }

  private boolean isInAFlow(Flow.End end) {
    return estate.flows().stream()
        .anyMatch(flow -> flow.from().equals(end) || flow.to().equals(end));
  }

  private static boolean isExactly(Reference reference, Dataset dataset) {
    return reference.type() == null
        ? dataset.id().equals(reference.name())
        : Urns.of(reference.type(), reference.name()).equals(dataset.urn());
  }

  private static boolean matches(Reference reference, Dataset dataset) {
    Asset contract = dataset.contract();
    boolean named = dataset.name().equalsIgnoreCase(reference.name())
        || (contract != null && contract.header().logicalName().equalsIgnoreCase(reference.name()));
    if (reference.type() != null) {
      return named
          && reference
              .type()
              .equals(contract == null ? dataset.layer() : contract.header().type());
    }
    return named || (dataset.place() != null && reference.names(dataset.place()));
  }

  /** Whether it names the object by the schema that its contract gives, and the target wraps. */
  private static boolean namesUnwrapped(Reference reference, Dataset dataset) {
    ObjectId place = dataset.place();
    if (place == null || dataset.contract() == null) {
      return false;
    }
    Placement placement = dataset.contract().header().placement();
    Stream<String> schemas = Stream.concat(
            Stream.concat(
                Stream.ofNullable(placement.stated()), Stream.ofNullable(placement.qualifier())),
            placement.servers().stream().map(Placement.Server::place))
        .flatMap(given -> Stream.ofNullable(given.schema()));
    return Stream.concat(schemas, Stream.ofNullable(dataset.layer()))
        .anyMatch(schema -> Names.fold(place.schema()).contains(Names.fold(schema))
            && reference.names(
                new ObjectId(place.kind(), place.catalog(), schema, place.object())));
  }

  private static UsageException ambiguous(Reference reference, Stream<String> ids) {
    return new UsageException("'%s' is ambiguous; use one of: %s"
        .formatted(reference.text(), ids.collect(joining(", "))));
  }
}
