package dev.kiri.contracts;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A top-level column, with what it inherits and what its nested fields add already folded in.
 *
 * @param name its name in the catalog: {@code physicalName}, else {@code name}
 * @param logicalName the contract's {@code name}
 * @param classification spelt as in the project's list, or lower case if it is outside that list
 * @param classificationInherited true if neither the column nor a nested field states that class
 * @param piiFields the dotted paths of the nested fields that make it PII; empty if it is marked as
 *     a whole
 * @param fieldDescriptions those of nested fields, by dotted path
 */
public record Column(
    String name,
    String logicalName,
    int line,
    @Nullable String physicalType,
    @Nullable String logicalType,
    boolean primaryKey,
    @Nullable Description description,
    @Nullable Stated classification,
    boolean classificationInherited,
    @Nullable Pii pii,
    @Nullable Stated reviewState,
    List<Tag> tags,
    List<String> piiFields,
    Map<String, Description> fieldDescriptions) {
  public static final List<String> REVIEW_STATES =
      List.of("new", "in_progress", "submitted", "approved", "rejected");

  public Column {
    tags = List.copyOf(tags);
    piiFields = List.copyOf(piiFields);
  }
}
