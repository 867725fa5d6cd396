package dev.kiri.targets.iceberg;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.contracts.Asset;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.observed.Observed;
import dev.kiri.planner.observed.Redaction;
import dev.kiri.targets.properties.KiriProperties;
import java.time.Instant;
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

  /** A bare table with an asset's columns. Its id is one that no server would take a write for. */
  static TableMetadata assumed(ObjectId name, Asset asset) {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("type", "struct");
    ArrayNode fields = json.putArray("fields");
    asset
        .columns()
        .forEach(column -> fields.addObject().put("name", column.name()).put("type", "unknown"));
    List<Structure.Member> columns = asset.columns().stream()
        .map(column -> new Structure.Member(column.name(), "unknown", true, "", 0, List.of()))
        .toList();
    TableSchema schema = new TableSchema(0, columns, List.of(), json);
    return new TableMetadata(
        name,
        asset.header().kind() == AssetHeader.Kind.VIEW,
        "offline",
        "",
        Map.of(),
        0,
        schema,
        List.of(),
        new TableHistory(List.of(schema), List.of(), Instant.EPOCH));
  }

  Structure structure() {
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

  Observed.Table observed() {
    Map<String, String> others = new HashMap<>(properties);
    String comment = requireNonNullElse(others.remove(IcebergTable.COMMENT), "");
    String owner = requireNonNullElse(others.remove(IcebergTable.OWNER), "");
    others.keySet().removeIf(KiriProperties::isKiris);
    return new Observed.Table(
        name,
        isView ? "VIEW" : "TABLE",
        "ICEBERG",
        owner,
        Redaction.text(comment),
        Redaction.text(location),
        Redaction.properties(others),
        Redaction.members(currentSchema.fields()),
        partitions(),
        history.writes(),
        history.schemaChangesUpTo(currentSchema));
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
