package dev.kiri.graph.delta;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import dev.kiri.contracts.UsageException;
import io.delta.kernel.data.ArrayValue;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.MapValue;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.internal.data.DefaultColumnarBatch;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.BinaryType;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.ByteType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.DoubleType;
import io.delta.kernel.types.FloatType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.ShortType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampNTZType;
import io.delta.kernel.types.TimestampType;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Delta's values as strings, numbers, booleans, lists and maps. */
final class Values {
  /** How one of Delta's plain types is declared in Kuzu, and how a value of it is read. */
  private record Mapping(String propertyType, BiFunction<Row, Integer, Object> reader) {}

  private static final Map<Class<? extends DataType>, Mapping> MAPPINGS = Map.ofEntries(
      entry(BooleanType.class, new Mapping("BOOL", Row::getBoolean)),
      entry(ByteType.class, new Mapping("INT8", Row::getByte)),
      entry(ShortType.class, new Mapping("INT16", Row::getShort)),
      entry(IntegerType.class, new Mapping("INT32", Row::getInt)),
      entry(LongType.class, new Mapping("INT64", Row::getLong)),
      entry(FloatType.class, new Mapping("FLOAT", Row::getFloat)),
      entry(DoubleType.class, new Mapping("DOUBLE", Row::getDouble)),
      entry(DecimalType.class, new Mapping("DECIMAL", Row::getDecimal)),
      entry(StringType.class, new Mapping("STRING", Row::getString)),
      entry(
          BinaryType.class,
          new Mapping(
              "STRING", (row, at) -> Base64.getEncoder().encodeToString(row.getBinary(at)))),
      entry(
          DateType.class,
          new Mapping("DATE", (row, at) -> LocalDate.ofEpochDay(row.getInt(at)).toString())),
      entry(
          TimestampType.class, new Mapping("TIMESTAMP", (row, at) -> time(row.getLong(at)) + "Z")),
      entry(TimestampNTZType.class, new Mapping("TIMESTAMP", (row, at) -> time(row.getLong(at)))));

  private Values() {}

  static void requireReadable(String column, DataType type) {
    if (type instanceof ArrayType array) {
      requireReadable(column, array.getElementType());
    } else if (type instanceof MapType map) {
      requireReadable(column, map.getKeyType());
      requireReadable(column, map.getValueType());
    } else if (type instanceof StructType struct) {
      struct.fields().forEach(field -> requireReadable(column, field.getDataType()));
    } else if (!MAPPINGS.containsKey(type.getClass())) {
      throw new UsageException(
          "column '%s' holds the type %s, which is not supported; name the others with --columns"
              .formatted(column, type));
    }
  }

  static String propertyType(StructField column) {
    DataType type = column.getDataType();
    requireReadable(column.getName(), type);
    if (type instanceof DecimalType decimal) {
      return "DECIMAL(" + ReadableSchema.precisionOf(column) + ", " + decimal.getScale() + ")";
    }
    return type.isNested() ? "STRING" : mappingOf(type).propertyType();
  }

  /** The type is the table's: under column mapping, a row's own has the names in the files. */
  static @Nullable Object of(Row row, int at, DataType type) {
    if (row.isNullAt(at)) {
      return null;
    }
    if (type instanceof ArrayType array) {
      ArrayValue value = row.getArray(at);
      return elements(value.getElements(), value.getSize(), array.getElementType());
    }
    if (type instanceof MapType map) {
      return map(row.getMap(at), map);
    }
    return type instanceof StructType struct
        ? struct(row.getStruct(at), struct)
        : mappingOf(type).reader().apply(row, at);
  }

  private static Mapping mappingOf(DataType type) {
    return requireNonNull(MAPPINGS.get(type.getClass()));
  }

  private static String time(long micros) {
    return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
        Instant.EPOCH.plus(micros, ChronoUnit.MICROS).atOffset(ZoneOffset.UTC));
  }

  private static Map<String, @Nullable Object> map(MapValue map, MapType type) {
    List<@Nullable Object> keys = elements(map.getKeys(), map.getSize(), type.getKeyType());
    List<@Nullable Object> values = elements(map.getValues(), map.getSize(), type.getValueType());
    Map<String, @Nullable Object> entries = new LinkedHashMap<>();
    for (int at = 0; at < keys.size(); at++) {
      entries.put(String.valueOf(keys.get(at)), values.get(at));
    }
    return entries;
  }

  private static Map<String, @Nullable Object> struct(Row struct, StructType type) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (int at = 0; at < type.length(); at++) {
      fields.put(type.at(at).getName(), of(struct, at, type.at(at).getDataType()));
    }
    return fields;
  }

  private static List<@Nullable Object> elements(ColumnVector vector, int size, DataType type) {
    StructType schema = new StructType().add("element", vector.getDataType());
    List<@Nullable Object> elements = new ArrayList<>(size);
    new DefaultColumnarBatch(size, schema, new ColumnVector[] {vector})
        .getRows()
        .forEachRemaining(element -> elements.add(of(element, 0, type)));
    return elements;
  }
}
