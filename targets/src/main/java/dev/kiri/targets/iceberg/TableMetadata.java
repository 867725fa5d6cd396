package dev.kiri.targets.iceberg;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.Structure;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.live.Storage;
import dev.kiri.planner.observed.Observed;
import dev.kiri.targets.properties.KiriProperties;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An Iceberg table's or view's metadata. */
record TableMetadata(
    ObjectId name,
    boolean isView,
    String uuid,
    String location,
    Map<String, String> properties,
    int lastColumnId,
    TableSchema currentSchema,
    List<PartitionField> partitionFields,
    TableHistory history) {
  private static final Pattern TRANSFORM = Pattern.compile("(\\w+)\\[(\\d{1,9})]");

  /** One field of a partition spec, which may have been replaced. */
  record PartitionField(String name, int sourceId, String transform, int specId, boolean current) {}

  private Structure structure() {
    Map<Integer, Structure.Member> fields = currentSchema.fieldsById();
    List<String> key = currentSchema.identifierIds().stream()
        .flatMap(id -> Stream.ofNullable(fields.get(id)))
        .map(Structure.Member::name)
        .toList();
    List<String> partitions = partitions().stream()
        .filter(field -> field.current() && !field.transform().equals("void"))
        .map(Observed.Partition::column)
        .distinct()
        .toList();
    return new Structure(currentSchema.fields(), key, partitions, List.of());
  }

  LiveState state() {
    return stateOf(
        name,
        structure(),
        new Storage(
            isView ? "VIEW" : "TABLE",
            "ICEBERG",
            location,
            partitions(),
            history.writes(),
            history.schemaChangesUpTo(currentSchema)),
        properties);
  }

  /** Tables and namespaces both keep their comment and owner among their properties. */
  static LiveState stateOf(
      ObjectId id, Structure structure, Storage storage, Map<String, String> properties) {
    Map<String, String> others = new HashMap<>(properties);
    Map<Key, String> values = new HashMap<>();
    Stream.of(Key.comment(null), Key.OWNER)
        .forEach(key -> values.put(key, requireNonNullElse(others.remove(key.field()), "")));
    structure.columns().forEach(column -> values.put(Key.comment(column.name()), column.comment()));
    values.values().removeIf(String::isEmpty);
    return KiriProperties.read(LiveState.of(id, values, structure, storage, others));
  }

  /** A replaced spec can name a column that only an earlier schema had. */
  private List<Observed.Partition> partitions() {
    Map<Integer, Structure.Member> fields = new HashMap<>();
    Stream.concat(history.schemas().stream(), Stream.of(currentSchema))
        .forEach(schema -> fields.putAll(schema.fieldsById()));
    List<Observed.Partition> partitions = new ArrayList<>();
    for (PartitionField field : partitionFields) {
      Structure.Member source = fields.get(field.sourceId());
      Matcher sized = TRANSFORM.matcher(field.transform());
      boolean hasArgument = sized.matches();
      partitions.add(new Observed.Partition(
          source == null ? field.name() : source.name(),
          hasArgument ? sized.group(1) : field.transform(),
          hasArgument ? Integer.valueOf(sized.group(2)) : null,
          field.specId(),
          field.current()));
    }
    return partitions;
  }
}
