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
 * @param piiDenied whether the column itself says that it holds no PII, and nothing in it disagrees
 * @param fields every nested field, at any depth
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
    Map<String, Description> fieldDescriptions,
    boolean piiDenied,
    List<NestedField> fields) {

  /**
   * A field of a struct, the {@code element} of an array, or the {@code key} or {@code value} of a
   * map.
   *
   * @param path the steps from the column to it
   * @param type the physical one, else the logical one
   */
  public record NestedField(List<String> path, @Nullable String type, boolean piiDenied) {}

  public static final List<String> REVIEW_STATES =
      List.of("new", "in_progress", "submitted", "approved", "rejected");

  public Column {
    tags = List.copyOf(tags);
    piiFields = List.copyOf(piiFields);
    fields = List.copyOf(fields);
  }

  /** A column that was not read from a contract, and so denies nothing and lists no fields. */
  public Column(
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
    this(
        name,
        logicalName,
        line,
        physicalType,
        logicalType,
        primaryKey,
        description,
        classification,
        classificationInherited,
        pii,
        reviewState,
        tags,
        piiFields,
        fieldDescriptions,
        false,
        List.of());
  }
}
