package dev.kiri.contracts;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The shape of a live table.
 *
 * @param primaryKey column names in key order, as are the partition columns
 */
public record Structure(
    List<Member> columns,
    List<String> primaryKey,
    List<String> partitionColumns,
    List<ForeignKey> foreignKeys) {
  public static final Structure NONE = ofTypes(Map.of());

  /** Columns of which only the names and types are known. */
  public static Structure ofTypes(Map<String, String> types) {
    return new Structure(
        types.entrySet().stream()
            .map(
                column -> new Member(column.getKey(), column.getValue(), true, "", null, List.of()))
            .toList(),
        List.of(),
        List.of(),
        List.of());
  }

  /**
   * A column or a nested field.
   *
   * @param type as SQL writes it
   * @param comment empty if it has none
   * @param id the field id, in a format that has them
   * @param members a struct's fields, an array's {@code element}, or a map's {@code key} and
   *     {@code value}
   */
  public record Member(
      String name,
      String type,
      boolean nullable,
      String comment,
      @Nullable Integer id,
      List<Member> members) {
    /** The type without its arguments, such as {@code decimal} or {@code struct}. */
    public String family() {
      return type.split("[<(]", 2)[0].strip().toLowerCase(Locale.ROOT);
    }
  }

  /** Columns that refer to those of another table, given by its three-part name. */
  public record ForeignKey(List<String> columns, String parentTable, List<String> parentColumns) {}
}
