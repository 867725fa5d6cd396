package dev.kiri.graph.delta;

import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.Type;

/** The fields of a Parquet file that a table still has, in the table's order, at every depth. */
final class FileProjection {
  private FileProjection() {}

  static List<Type> fields(GroupType stored, StructType wanted) {
    return wanted.fields().stream()
        .filter(StructField::isDataColumn)
        .flatMap(
            field -> find(stored, field).map(type -> project(type, field.getDataType())).stream())
        .toList();
  }

  /** By id, by name and then in any letter case, which is how Kernel finds it again. */
  private static Optional<Type> find(GroupType stored, StructField field) {
    Object id = field.getMetadata().get(ColumnMapping.PARQUET_FIELD_ID_KEY);
    return Stream.<Predicate<Type>>of(
            type -> id instanceof Number number
                && type.getId() != null
                && type.getId().intValue() == number.intValue(),
            type -> type.getName().equals(field.getName()),
            type -> type.getName().equalsIgnoreCase(field.getName()))
        .flatMap(matches -> stored.getFields().stream().filter(matches))
        .findFirst();
  }

  private static Type project(Type stored, DataType wanted) {
    if (stored.isPrimitive()) {
      return stored;
    }
    GroupType group = stored.asGroupType();
    if (wanted instanceof StructType struct) {
      return group.withNewFields(fields(group, struct));
    }
    if (group.getFieldCount() != 1 || group.getType(0).isPrimitive()) {
      return stored;
    }
    GroupType entry = group.getType(0).asGroupType();
    if (wanted instanceof ArrayType array && entry.getFieldCount() == 1) {
      return group.withNewFields(
          entry.withNewFields(project(entry.getType(0), array.getElementType())));
    }
    if (wanted instanceof MapType map && entry.getFieldCount() == 2) {
      return group.withNewFields(entry.withNewFields(
          project(entry.getType(0), map.getKeyType()),
          project(entry.getType(1), map.getValueType())));
    }
    return stored;
  }
}
