package dev.kiri.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delta.kernel.Table;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.deletionvectors.Base85Codec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.roaringbitmap.RoaringBitmap;

/** Writes a Delta table action by action, as the protocol describes it. */
final class DeltaFolder {
  static final ObjectMapper JSON = new ObjectMapper();
  private static final int BITMAP_MAGIC = 1681511377;

  final Path root;
  private int version = -1;

  DeltaFolder(Path root) throws IOException {
    this.root = root;
    Files.createDirectories(root.resolve("_delta_log"));
  }

  static ObjectNode protocol(String... features) {
    ObjectNode action = JSON.createObjectNode();
    ObjectNode protocol =
        action.putObject("protocol").put("minReaderVersion", 3).put("minWriterVersion", 7);
    protocol.putPOJO("readerFeatures", features).putPOJO("writerFeatures", features);
    return action;
  }

  /** The type is a primitive's name, or JSON. */
  static ObjectNode field(String name, String type) throws IOException {
    ObjectNode field = JSON.createObjectNode().put("name", name).put("nullable", true);
    field.set("type", JSON.readTree(type.startsWith("{") ? type : '"' + type + '"'));
    field.putObject("metadata");
    return field;
  }

  static ObjectNode metadata(
      Map<String, String> settings, List<String> partitions, ObjectNode... fields) {
    ObjectNode schema = JSON.createObjectNode().put("type", "struct");
    schema.putArray("fields").addAll(List.of(fields));
    ObjectNode action = JSON.createObjectNode();
    action
        .putObject("metaData")
        .put("id", "00000000-0000-0000-0000-000000000001")
        .put("schemaString", schema.toString())
        .putPOJO("partitionColumns", partitions)
        .putPOJO("configuration", settings)
        .putPOJO("format", Map.of("provider", "parquet", "options", Map.of()));
    return action;
  }

  static ObjectNode remove(ObjectNode add) {
    ObjectNode action = JSON.createObjectNode();
    action
        .putObject("remove")
        .put("path", add.at("/add/path").asText())
        .put("dataChange", true)
        .put("deletionTimestamp", 1);
    return action;
  }

  /** Writes a Parquet file, and gives the action that adds it. */
  ObjectNode add(
      String path,
      String columns,
      Map<String, ?> partition,
      int rows,
      BiConsumer<Group, Integer> fill)
      throws IOException {
    Path file = root.resolve(path);
    Files.createDirectories(file.getParent());
    MessageType type = MessageTypeParser.parseMessageType("message row {" + columns + "}");
    try (ParquetWriter<Group> out = ExampleParquetWriter.builder(new LocalOutputFile(file))
        .withType(type)
        .withCompressionCodec(CompressionCodecName.SNAPPY)
        .withRowGroupSize(400_000L)
        .build()) {
      for (int at = 0; at < rows; at++) {
        Group row = new SimpleGroup(type);
        fill.accept(row, at);
        out.write(row);
      }
    }
    ObjectNode action = JSON.createObjectNode();
    action
        .putObject("add")
        .put("path", root.toUri().relativize(file.toUri()).toASCIIString())
        .put("size", Files.size(file))
        .put("modificationTime", 1)
        .put("dataChange", true)
        .putPOJO("partitionValues", partition);
    return action;
  }

  /** The same file again, with a deletion vector in a file or in the log. */
  ObjectNode without(ObjectNode add, boolean inline, int... rows) throws IOException {
    RoaringBitmap bitmap = RoaringBitmap.bitmapOf(rows);
    ByteBuffer data =
        ByteBuffer.allocate(16 + bitmap.serializedSizeInBytes()).order(ByteOrder.LITTLE_ENDIAN);
    bitmap.serialize(data.putInt(BITMAP_MAGIC).putLong(1).putInt(0));
    ObjectNode action = add.deepCopy();
    ObjectNode vector = action
        .withObject("/add/deletionVector")
        .put("sizeInBytes", data.capacity())
        .put("cardinality", rows.length);
    if (inline) {
      vector.put("storageType", "i").put("pathOrInlineDv", Base85Codec.encodeBytes(data.array()));
      return action;
    }
    UUID id = UUID.nameUUIDFromBytes(data.array());
    CRC32 checksum = new CRC32();
    checksum.update(data.array());
    Files.write(
        root.resolve("deletion_vector_" + id + ".bin"),
        ByteBuffer.allocate(9 + data.capacity())
            .put((byte) 1)
            .putInt(data.capacity())
            .put(data.array())
            .putInt((int) checksum.getValue())
            .array());
    vector
        .put("storageType", "u")
        .put("pathOrInlineDv", Base85Codec.encodeUUID(id))
        .put("offset", 1);
    return action;
  }

  void commit(ObjectNode... actions) throws IOException {
    Files.write(
        commitFile(++version), Stream.of(actions).map(ObjectNode::toString).toList());
  }

  /** Also cleans up the older commits, so that only the checkpoint knows of them. */
  void checkpoint() throws IOException {
    Engine engine = DefaultEngine.create(new Configuration());
    Table.forPath(engine, root.toString()).checkpoint(engine, version);
    for (int older = 0; older < version; older++) {
      Files.deleteIfExists(commitFile(older));
    }
  }

  Path commitFile(int number) {
    return root.resolve("_delta_log/%020d.json".formatted(number));
  }
}
