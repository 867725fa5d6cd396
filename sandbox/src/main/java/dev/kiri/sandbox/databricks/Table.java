package dev.kiri.sandbox.databricks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.sandbox.SeedColumn;
import dev.kiri.sandbox.SeedTableName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A relation of any kind. Tables seeded with one list of columns share it until a comment changes.
 */
public final class Table extends StoredSecurable {
  /** What others than an admin get to see, whatever their grants. */
  public enum Visibility {
    LISTED,
    /** Left out of lists, and there when asked for by name. */
    HIDDEN,
    /** Left out of lists, and refused when asked for by name. */
    FORBIDDEN
  }

  final Schema schema;
  final TableKind kind;
  final long id;
  String format;

  Map<String, String> properties = Map.of();
  List<SeedColumn> columns;
  /** By the column's name as it is spelt here. Replaced whole on each change. */
  Map<String, Map<String, String>> columnTags = Map.of();

  List<JsonNode> constraints = List.of();
  /** Legacy masks, by column. */
  Map<String, JsonNode> masks = Map.of();

  @Nullable
  JsonNode rowFilter;

  volatile Visibility visibility = Visibility.LISTED;

  Table(Schema schema, String name, TableKind kind, List<SeedColumn> columns, long id) {
    super("Table", legalName(name), schema, Metastore.ADMIN);
    this.schema = schema;
    this.kind = kind;
    this.id = id;
    this.columns = List.copyOf(columns);
    this.format = kind.isView() ? "" : kind == TableKind.FOREIGN ? "POSTGRESQL_FORMAT" : "DELTA";
  }

  public void setVisibility(Visibility visibility) {
    this.visibility = visibility;
  }

  /** Sets {@code data_source_format}, such as PARQUET. */
  public void setFormat(String format) {
    this.format = format;
  }

  public void setProperties(Map<String, String> properties) {
    this.properties = Map.copyOf(properties);
  }

  /** Sets a legacy mask, as ALTER COLUMN ... SET MASK does. */
  public void setMask(String column, String function, String... usingColumns) {
    Map<String, JsonNode> changed = new HashMap<>(masks);
    changed.put(column(column).name(), call(function, "using_column_names", usingColumns));
    masks = Map.copyOf(changed);
  }

  /** Sets a legacy row filter, as SET ROW FILTER does. */
  public void setRowFilter(String function, String... inputColumns) {
    rowFilter = call(function, "input_column_names", inputColumns);
  }

  private static JsonNode call(String function, String field, String... arguments) {
    ObjectNode call = Reply.object().put("function_name", function);
    List.of(arguments).forEach(call.putArray(field)::add);
    return call;
  }

  public void addPrimaryKey(String... keyColumns) {
    addConstraint("primary_key_constraint", keyColumns);
  }

  public void addForeignKey(String column, SeedTableName parentTable, String parentColumn) {
    addConstraint("foreign_key_constraint", column)
        .put("parent_table", parentTable.toString())
        .putArray("parent_columns")
        .add(parentColumn);
  }

  /** Sets the comment of a column, or with null of the table. */
  public void setComment(@Nullable String column, String text) {
    if (column == null) {
      comment = text;
      return;
    }
    SeedColumn changed = column(column);
    columns = columns.stream()
        .map(each -> each.equals(changed) ? each.withComment(text) : each)
        .toList();
  }

  /** Sets the comment of a column or, with a longer path, of a field within it. */
  void setComment(List<String> path, String text) {
    if (path.size() == 1) {
      setComment(path.get(0), text);
      return;
    }
    SeedColumn old = column(path.get(0));
    JsonNode type = old.deltaType().deepCopy();
    fieldOf(type, path).withObjectProperty("metadata").put("comment", text);
    SeedColumn changed = new SeedColumn(
        old.name(), old.typeText(), type, old.nullable(), old.comment(), old.partitionIndex());
    columns = columns.stream().map(each -> each.equals(old) ? changed : each).toList();
  }

  void requireCommentable(List<String> path) {
    SeedColumn column = column(path.get(0));
    if (path.size() > 1) {
      fieldOf(column.deltaType(), path);
    }
  }

  /** A path starts with its column, and has to name each step into an array or a map. */
  private JsonNode fieldOf(JsonNode columnType, List<String> path) {
    JsonNode type = columnType;
    Optional<JsonNode> field = Optional.empty();
    for (String step : path.subList(1, path.size())) {
      field = type.path("fields")
          .valueStream()
          .filter(each -> each.path("name").asText().equalsIgnoreCase(step))
          .findFirst();
      type = field.isPresent() ? field.get().path("type") : type.path(step + "Type");
    }
    return field
        .filter(unused -> format.equals("DELTA"))
        .orElseThrow(
            () -> ApiError.sql("UNRESOLVED_COLUMN", "No field " + path + " of a Delta table."));
  }

  /** Columns that keep their names keep their comments and tags. */
  public void reshape(List<SeedColumn> shape) {
    Map<String, String> comments = new HashMap<>();
    columns.stream()
        .filter(old -> old.comment() != null)
        .forEach(old -> comments.put(old.name(), old.comment()));
    columns = List.copyOf(shape);
    Map<String, Map<String, String>> kept = new HashMap<>(columnTags);
    kept.keySet().retainAll(shape.stream().map(SeedColumn::name).toList());
    columnTags = Map.copyOf(kept);
    comments.forEach(
        (column, text) -> findColumn(column).ifPresent(found -> setComment(column, text)));
  }

  Optional<SeedColumn> findColumn(String column) {
    return columns.stream().filter(each -> each.name().equalsIgnoreCase(column)).findFirst();
  }

  SeedColumn column(String column) {
    return findColumn(column)
        .orElseThrow(
            () -> ApiError.missing("NOT_FOUND", "Column '" + column + "' of " + fullName()));
  }

  @Override
  Optional<ApiError> barrier(Principal caller) {
    return visibility == Visibility.FORBIDDEN && !caller.admin()
        ? Optional.of(refusal(Privilege.SELECT))
        : super.barrier(caller);
  }

  private ObjectNode addConstraint(String sort, String... childColumns) {
    ObjectNode constraint = Reply.object();
    constraints = Stream.concat(constraints.stream(), Stream.of(constraint)).toList();
    ObjectNode details = constraint.putObject(sort).put("name", name + "_key" + constraints.size());
    List.of(childColumns).forEach(details.putArray("child_columns")::add);
    return details;
  }
}
