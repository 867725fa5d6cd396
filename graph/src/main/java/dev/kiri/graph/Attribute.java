package dev.kiri.graph;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.Column;
import dev.kiri.contracts.Description;
import dev.kiri.contracts.Structure;
import dev.kiri.planner.observed.Redaction;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * A column or a nested field.
 *
 * @param name as the catalog spells it; for a nested field, its dotted path
 * @param parent the name of the attribute that holds it; null for a column
 * @param declared null for a nested field, and for a column that no contract lists
 * @param declaredDescription a nested field has one too
 * @param live null if the catalog was not seen to have it
 * @param classification the contract's, else its live tag's; a nested field has its column's
 * @param tags the live ones, by key; where the table was never read, the contract's own
 */
public record Attribute(
    String name,
    @Nullable String parent,
    @Nullable Column declared,
    @Nullable Description declaredDescription,
    Structure.@Nullable Member live,
    @Nullable String classification,
    boolean pii,
    SortedMap<String, String> tags) {
  /** The live type, else the contract's; empty if there is neither. */
  public String type() {
    if (live != null) {
      return live.type();
    }
    return declared == null
        ? ""
        : requireNonNullElse(
            declared.physicalType(), requireNonNullElse(declared.logicalType(), ""));
  }

  /**
   * The contract's text with its other languages, else the live comment; empty if there is neither.
   */
  public String description() {
    if (declaredDescription != null) {
      return Redaction.text(declaredDescription.comment());
    }
    return live == null ? "" : live.comment();
  }
}
