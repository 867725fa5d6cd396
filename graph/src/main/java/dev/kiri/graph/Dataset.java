package dev.kiri.graph;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.planner.Finding;
import dev.kiri.planner.observed.Observed;
import dev.kiri.planner.observed.Redaction;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table, view, source, volume, model, schema or catalog, as its contract and the catalog know it.
 * It has neither if only lineage or something within it names it.
 *
 * @param id what {@link #idOf} gives or, if it has no place in the target, its URN
 * @param layer the contract's, else its live tag's; so too the domain and the classification
 * @param pii true if the contract or a live tag says so, of it or of a column
 * @param tags the live ones, by key; where it was never read, the contract's own. What is no table
 *     always has the contract's too
 * @param attributes its columns, then each column's nested fields after it
 * @param primaryKey the live one, else the contract's
 */
public record Dataset(
    String id,
    String name,
    @Nullable ObjectId place,
    @Nullable String urn,
    @Nullable Asset contract,
    Observed.@Nullable Owned observed,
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
   * The dotted name, after the kind unless it is a table's, since objects of different kinds can
   * share one.
   */
  public static String idOf(ObjectId place) {
    return place.graphId();
  }

  /** A view and a source count as tables. */
  public ObjectKind kind() {
    if (place != null) {
      return place.kind();
    }
    return contract != null
            && contract.header().livesInCatalog()
            && !contract.header().isTable()
        ? ObjectKind.valueOf(contract.header().kind().name())
        : ObjectKind.TABLE;
  }

  /** Its place, if it is a table of the target. */
  public @Nullable ObjectId table() {
    return kind() == ObjectKind.TABLE ? place : null;
  }

  /** What was read of it, if it is a table. */
  public Observed.@Nullable Table live() {
    return observed instanceof Observed.Table table ? table : null;
  }

  /**
   * The contract's text with its other languages, else the live comment; empty if there is neither.
   */
  public String description() {
    if (contract != null && contract.description() != null) {
      return Redaction.text(contract.description().comment());
    }
    return observed == null ? "" : observed.comment();
  }

  /** The contract's owners, else the live owner. */
  public List<String> owners() {
    if (contract != null && contract.owner() != null) {
      return List.of(contract.owner().value().split(","));
    }
    return observed == null || observed.owner().isEmpty() ? List.of() : List.of(observed.owner());
  }

  /** Where its contract describes it. */
  public @Nullable Location source() {
    return contract == null ? null : contract.header().at();
  }

  /** What verifies have found. */
  public List<Finding> findings() {
    return drift.findings(null);
  }

  /** Whether it is an object that has, or had, a contract to drift from. */
  public boolean canDrift() {
    return (place != null && contract != null) || !findings().isEmpty();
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

  /** False if only lineage names it, so that nothing is known of its marks. */
  public boolean isKnown() {
    return contract != null || observed != null;
  }
}
