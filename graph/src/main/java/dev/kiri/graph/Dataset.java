package dev.kiri.graph;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.Finding;
import dev.kiri.planner.observed.Observed;
import dev.kiri.planner.observed.Redaction;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table, view or source, as its contract and the catalog know it. It has neither if only observed
 * lineage names it.
 *
 * @param id its three-part name or, if it is no table of the target, its URN
 * @param layer the contract's, else its live tag's; so too the domain and the classification
 * @param pii true if the contract or a live tag says so, of it or of a column
 * @param tags the live ones, by key; where it was never read, the contract's own
 * @param attributes its columns, then each column's nested fields after it
 * @param primaryKey the live one, else the contract's
 */
public record Dataset(
    String id,
    String name,
    @Nullable ObjectId table,
    @Nullable String urn,
    @Nullable Asset contract,
    Observed.@Nullable Table live,
    @Nullable String layer,
    @Nullable String domain,
    @Nullable String classification,
    boolean pii,
    SortedMap<String, String> tags,
    List<Attribute> attributes,
    List<String> primaryKey,
    List<Structure.ForeignKey> foreignKeys,
    Observed.@Nullable Usage usage,
    DriftState drift) {
  /**
   * The contract's text with its other languages, else the live comment; empty if there is neither.
   */
  public String description() {
    if (contract != null && contract.description() != null) {
      return Redaction.text(contract.description().comment());
    }
    return live == null ? "" : live.comment();
  }

  /** The contract's owners, else the live owner. */
  public List<String> owners() {
    if (contract != null && contract.owner() != null) {
      return List.of(contract.owner().value().split(","));
    }
    return live == null || live.owner().isEmpty() ? List.of() : List.of(live.owner());
  }

  /** Where its contract describes it. */
  public @Nullable Location source() {
    return contract == null ? null : contract.header().at();
  }

  /** What verifies have found. */
  public List<Finding> findings() {
    return drift.findings(null);
  }

  /** Whether it is a table that has, or had, a contract to drift from. */
  public boolean canDrift() {
    return (table != null && contract != null) || !findings().isEmpty();
  }

  /** Ignoring case. */
  public Optional<Attribute> attribute(String column) {
    return Stream.concat(
            attributes.stream().filter(attribute -> attribute.name().equals(column)),
            attributes.stream().filter(attribute -> attribute.name().equalsIgnoreCase(column)))
        .findFirst();
  }

  /** The column that holds a nested field. Any other name stands for itself. */
  public String columnHolding(String field) {
    return attribute(field).map(Attribute::parent).map(this::columnHolding).orElse(field);
  }

  /** False if only observed lineage names it, so that nothing is known of its marks. */
  public boolean isKnown() {
    return contract != null || live != null;
  }
}
