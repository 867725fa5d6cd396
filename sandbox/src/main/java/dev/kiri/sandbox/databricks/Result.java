package dev.kiri.sandbox.databricks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** A query's rows in chunks, kept compressed since there can be millions. */
final class Result {
  /** Consecutive rows. */
  static final class Chunk {
    final long offset;
    final int count;
    private final byte[] zipped;

    private Chunk(long offset, int count, byte[] zipped) {
      this.offset = offset;
      this.count = count;
      this.zipped = zipped;
    }

    JsonNode rows() {
      try {
        return MAPPER.readTree(new GZIPInputStream(new ByteArrayInputStream(zipped)));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private static final ObjectMapper MAPPER = new ObjectMapper();

  final List<Chunk> chunks = new ArrayList<>();
  private final List<String> columns;
  private final List<List<String>> open = new ArrayList<>();
  private long rowCount;
  private long byteCount;
  private boolean truncated;

  Result(ResultRows rows, int rowsAChunk, long rowLimit, long byteLimit) {
    columns = rows.columns();
    rows.values().forEach(row -> {
      // Near enough to the size as JSON.
      long size = row.stream().mapToLong(cell -> cell.length() + 3L).sum() + 2;
      truncated |= rowCount == rowLimit || byteCount + size > byteLimit;
      if (!truncated) {
        open.add(row);
        rowCount++;
        byteCount += size;
        if (open.size() == rowsAChunk) {
          closeChunk();
        }
      }
    });
    if (!open.isEmpty()) {
      closeChunk();
    }
  }

  long byteCount() {
    return byteCount;
  }

  ObjectNode manifest() {
    ObjectNode manifest = Reply.object()
        .put("format", "JSON_ARRAY")
        .put("total_row_count", rowCount)
        .put("total_chunk_count", chunks.size())
        .put("truncated", truncated);
    ArrayNode schema =
        manifest.putObject("schema").put("column_count", columns.size()).putArray("columns");
    for (int position = 0; position < columns.size(); position++) {
      schema
          .addObject()
          .put("name", columns.get(position))
          .put("position", position)
          .put("type_name", "STRING");
    }
    return manifest;
  }

  private void closeChunk() {
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try {
      MAPPER.writeValue(
          new GZIPOutputStream(zipped),
          open.stream()
              .map(row -> row.stream()
                  .map(cell -> cell.equals(ResultRows.NULL) ? NullNode.getInstance() : cell)
                  .toList())
              .toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    chunks.add(new Chunk(rowCount - open.size(), open.size(), zipped.toByteArray()));
    open.clear();
  }
}
