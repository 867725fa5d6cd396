package dev.kiri.graph.delta;

import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.defaults.internal.data.vector.DefaultGenericVector;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import java.util.function.UnaryOperator;

/** A column of structs, with one text field edited as it is read. */
record EditedVector(ColumnVector structs, String field, UnaryOperator<String> edit)
    implements ColumnVector {
  @Override
  public DataType getDataType() {
    return structs.getDataType();
  }

  @Override
  public int getSize() {
    return structs.getSize();
  }

  @Override
  public boolean isNullAt(int row) {
    return structs.isNullAt(row);
  }

  @Override
  public ColumnVector getChild(int ordinal) {
    ColumnVector child = structs.getChild(ordinal);
    if (!((StructType) getDataType()).at(ordinal).getName().equals(field)) {
      return child;
    }
    return new DefaultGenericVector(
        getSize(),
        StringType.STRING,
        row -> child.isNullAt(row) ? null : edit.apply(child.getString(row))) {};
  }

  @Override
  public void close() {
    structs.close();
  }
}
