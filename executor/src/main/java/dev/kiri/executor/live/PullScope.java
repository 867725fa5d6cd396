package dev.kiri.executor.live;

import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.SystemTags;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.scope.Exclusions;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What to pull.
 *
 * @param catalogs empty for those that the target reaches
 * @param schemas empty for all; a namespace takes in those nested under it
 * @param hiddenTags the governed tag definitions to leave out
 * @param since the first day of observed lineage and usage
 */
public record PullScope(
    List<String> catalogs,
    Predicate<String> reached,
    List<String> schemas,
    Exclusions exclusions,
    Set<ObservationKind> sources,
    SystemTags hiddenTags,
    LocalDate since) {
  public boolean coversCatalog(String catalog) {
    return (catalogs.isEmpty()
            ? reached.test(catalog)
            : catalogs.stream().anyMatch(catalog::equalsIgnoreCase))
        && !exclusions.cover(ObjectId.ofCatalog(catalog));
  }

  public boolean coversSchema(String schema) {
    return schemas.isEmpty() || schemas.stream().anyMatch(wanted -> isWithin(schema, wanted));
  }

  public static boolean isWithin(String schema, String wanted) {
    return (Names.fold(schema) + ".").startsWith(Names.fold(wanted) + ".");
  }

  public boolean excludes(ObjectId place) {
    return exclusions.cover(place);
  }
}
