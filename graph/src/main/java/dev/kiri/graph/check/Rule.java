package dev.kiri.graph.check;

import dev.kiri.contracts.naming.Names;
import dev.kiri.planner.observed.ObservationKind;
import java.util.List;
import java.util.Optional;

/** The checks, and the kinds of observation that each draws on. */
public enum Rule {
  PII_LEAK,
  CLASS_DROP,
  UNDECLARED_LINEAGE,
  UNOBSERVED_LINEAGE,
  DETECTED_PII,
  NO_CONTRACT,
  UNUSED_PII,
  EXPOSED;

  public String label() {
    return Names.fold(name()).replace('_', '-');
  }

  public boolean worksFromContracts() {
    return this == PII_LEAK || this == CLASS_DROP;
  }

  /** The kind without which it can find nothing. */
  Optional<ObservationKind> essentialKind() {
    return worksFromContracts() ? Optional.empty() : Optional.of(kinds().get(0));
  }

  /** Any essential one comes first. */
  List<ObservationKind> kinds() {
    return switch (this) {
      case PII_LEAK, CLASS_DROP ->
        List.of(ObservationKind.TABLES, ObservationKind.TAGS, ObservationKind.LINEAGE);
      case UNDECLARED_LINEAGE -> List.of(ObservationKind.LINEAGE);
      case UNOBSERVED_LINEAGE -> List.of(ObservationKind.LINEAGE, ObservationKind.TABLES);
      case DETECTED_PII -> List.of(ObservationKind.TAGS, ObservationKind.TABLES);
      // Grants, groups and policies are asked for table by table.
      case EXPOSED -> List.of(ObservationKind.TABLES, ObservationKind.TAGS);
      case NO_CONTRACT -> List.of(ObservationKind.TABLES);
      case UNUSED_PII ->
        List.of(ObservationKind.USAGE, ObservationKind.TABLES, ObservationKind.TAGS);
    };
  }
}
