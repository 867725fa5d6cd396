package dev.kiri.planner.scope;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.Column;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.config.BuiltInTag;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.naming.Names;
import dev.kiri.planner.Key;
import dev.kiri.planner.diff.Subject;
import dev.kiri.planner.live.TableState;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Guesses whether one table is another under a new name. Contracts do not say. */
public final class Succession {
  private Succession() {}

  /** Errs towards yes, since the answer decides whether a table's protection stays. */
  public static boolean mayRename(Subject subject, TableState live, Governance governance) {
    Asset asset = subject.asset();
    Stated id = asset.contractId();
    Set<String> declared = namesOf(asset.columns());
    String piiKey = governance.tagKey(BuiltInTag.IS_PII);
    return (id != null
            && id.value()
                .equals(live.values().get(Key.tag(null, governance.tagKey(BuiltInTag.CONTRACT)))))
        || subject.table().table().equalsIgnoreCase(live.name().table())
        || declared.isEmpty()
        || mostlyAmong(live.columnTypes().keySet().stream().map(Names::fold).toList(), declared)
        || live.columnTypes().keySet().stream()
            .anyMatch(column -> declared.contains(Names.fold(column))
                && live.values().containsKey(Key.tag(column, piiKey)));
  }

  /**
   * Which of the tables that a change adds is a former asset's new name, for a reviewer to read.
   */
  static Optional<Subject> likeliest(Asset former, List<Subject> arrived) {
    AssetHeader header = former.header();
    return Stream.<Predicate<Asset>>of(
            asset -> asset.header().logicalName().equalsIgnoreCase(header.logicalName()),
            asset -> asset.header().at().equals(header.at()),
            asset -> !former.columns().isEmpty()
                && namesOf(asset.columns()).equals(namesOf(former.columns())))
        .flatMap(sign -> arrived.stream().filter(subject -> sign.test(subject.asset())))
        .findFirst();
  }

  private static boolean mostlyAmong(List<String> columns, Set<String> others) {
    return 2 * columns.stream().filter(others::contains).count() >= columns.size();
  }

  private static Set<String> namesOf(List<Column> columns) {
    return columns.stream().map(column -> Names.fold(column.name())).collect(Collectors.toSet());
  }
}
