package dev.kiri.graph.delta;

import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.defaults.engine.DefaultJsonHandler;
import io.delta.kernel.defaults.engine.DefaultParquetHandler;
import io.delta.kernel.defaults.internal.data.DefaultColumnarBatch;
import io.delta.kernel.defaults.internal.data.vector.DefaultGenericVector;
import io.delta.kernel.defaults.internal.data.vector.DefaultViewVector;
import io.delta.kernel.engine.FileReadResult;
import io.delta.kernel.engine.JsonHandler;
import io.delta.kernel.engine.ParquetHandler;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.IOException;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Reads a table's log, and respells the schemas and paths in it that Kernel would refuse. Not for
 * data files, whose columns may be named like actions.
 */
final class LogEngine extends DefaultEngine {
  private final KernelFiles files;

  LogEngine(KernelFiles files) {
    super(files);
    this.files = files;
  }

  @Override
  public JsonHandler getJsonHandler() {
    return new DefaultJsonHandler(files) {
      @Override
      public CloseableIterator<ColumnarBatch> readJsonFiles(
          CloseableIterator<FileStatus> commits, StructType schema, Optional<Predicate> filter)
          throws IOException {
        return super.readJsonFiles(commits, schema, filter).map(LogEngine::respelt);
      }
    };
  }

  @Override
  public ParquetHandler getParquetHandler() {
    return new DefaultParquetHandler(files) {
      @Override
      public CloseableIterator<FileReadResult> readParquetFiles(
          CloseableIterator<FileStatus> checkpoints, StructType schema, Optional<Predicate> filter)
          throws IOException {
        return super.readParquetFiles(checkpoints, schema, filter)
            .map(read -> new FileReadResult(respelt(read.getData()), read.getFilePath()));
      }
    };
  }

  private static ColumnarBatch respelt(ColumnarBatch actions) {
    StructType schema = actions.getSchema();
    return new DefaultColumnarBatch(
        actions.getSize(),
        schema,
        IntStream.range(0, schema.length())
            .mapToObj(at -> respelt(schema.at(at).getName(), actions.getColumnVector(at)))
            .toArray(ColumnVector[]::new));
  }

  private static ColumnVector respelt(String action, ColumnVector values) {
    return switch (action) {
      case "add", "remove" -> edited(values, "path", LogPaths::canonical);
      // A checksum file has the second spelling.
      case "metaData", "metadata" -> edited(values, "schemaString", ReadableSchema::of);
      default -> values;
    };
  }

  /** A column of structs, with one text field edited as it is read. */
  private static ColumnVector edited(
      ColumnVector structs, String field, UnaryOperator<String> edit) {
    return new DefaultViewVector(structs, 0, structs.getSize()) {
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
    };
  }
}
