package dev.kiri.graph.delta;

import static java.util.Objects.requireNonNull;

import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.defaults.engine.fileio.InputFile;
import io.delta.kernel.defaults.internal.parquet.ParquetFileReader.BatchReadSupport;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.util.Map;
import java.util.NoSuchElementException;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.api.ReadSupport;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.MessageColumnIO;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one data file, decoded by Kernel from the fields that {@link FileProjection} picks.
 * Kernel's own reader picks none inside a map, where a dropped or moved field of a struct would
 * then be read as its neighbour.
 */
final class DataFileBatches implements CloseableIterator<ColumnarBatch> {
  private static final int BATCH_ROWS = 1024;

  private final ParquetFileReader file;
  private final BatchReadSupport decoder;
  private final RecordMaterializer<Object> records;
  private final MessageColumnIO columns;
  private @Nullable RecordReader<Object> rowGroup;
  private long row;
  private long rowGroupEnd;

  DataFileBatches(InputFile input, StructType wanted) throws IOException {
    file = ParquetFileReader.open(
        new ParquetInput(input),
        ParquetReadOptions.builder(new PlainParquetConfiguration()).build());
    MessageType stored = file.getFileMetaData().getSchema();
    MessageType projection =
        new MessageType(stored.getName(), FileProjection.fields(stored, wanted));
    file.setRequestedSchema(projection);
    decoder = new BatchReadSupport(BATCH_ROWS, wanted);
    records = decoder.prepareForRead(
        new Configuration(false), Map.of(), stored, new ReadSupport.ReadContext(projection));
    columns =
        new ColumnIOFactory(file.getFileMetaData().getCreatedBy()).getColumnIO(projection, stored);
  }

  @Override
  public boolean hasNext() {
    while (row == rowGroupEnd) {
      PageReadStore pages = Uncheck.get(file::readNextRowGroup);
      if (pages == null) {
        return false;
      }
      rowGroup = columns.getRecordReader(pages, records);
      rowGroupEnd += pages.getRowCount();
    }
    return true;
  }

  @Override
  public ColumnarBatch next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    int size = (int) Math.min(BATCH_ROWS, rowGroupEnd - row);
    for (int at = 0; at < size; at++) {
      requireNonNull(rowGroup).read();
      decoder.finalizeCurrentRow(row++);
    }
    return decoder.getDataAsColumnarBatch(size);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
