package dev.kiri.graph.delta;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.TargetException;
import io.delta.kernel.Scan;
import io.delta.kernel.Snapshot;
import io.delta.kernel.TableManager;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.fileio.InputFile;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.exceptions.TableNotFoundException;
import io.delta.kernel.exceptions.UnsupportedProtocolVersionException;
import io.delta.kernel.exceptions.UnsupportedTableFeatureException;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.data.ScanStateRow;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.time.ZoneOffset;
import java.util.Iterator;
import java.util.List;
import java.util.TimeZone;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** The newest version of a Delta table. It holds no file open between reads. */
public final class DeltaTable {
  /** What stands for every value of a masked column, nulls included. */
  public static final String MASK = "***";

  /** With these, the newest commits may be known only to a catalog or a coordinator. */
  private static final Pattern COMMITS_ELSEWHERE = Pattern.compile(
      "catalogManaged|catalogOwned[\\w-]*|coordinatedCommits[\\w-]*|managedCommit[\\w-]*");

  /** A partition's folder, whose name holds a value that may be masked. */
  private static final Pattern PARTITION = Pattern.compile("(?i)(=|%3D)[^/]*/");

  private final ObjectId name;

  private final KernelFiles files;
  private final Engine engine;
  private final Snapshot snapshot;
  private final StructType schema;
  private long rowsRead;

  public DeltaTable(ObjectId name, TableFiles files) {
    // Kernel parses partition values in the default zone, and would move a time that summer time
    // skips.
    TimeZone.setDefault(TimeZone.getTimeZone(ZoneOffset.UTC));
    this.name = name;

    this.files = new KernelFiles(files);
    this.engine = new LogEngine(this.files);
    this.snapshot = reading(() -> TableManager.loadSnapshot(KernelFiles.ROOT).build(engine));
    refuseCommitsElsewhere(snapshot.getProtocol().getReaderAndWriterFeatures().toString());
    this.schema = reading(snapshot::getSchema);
  }

  ObjectId name() {
    return name;
  }

  public long version() {
    return snapshot.getVersion();
  }

  public long rowsRead() {
    return rowsRead;
  }

  public List<String> columns() {
    return schema.fieldNames();
  }

  /** The type of a selected column's values as a property of a node. */
  public String propertyType(SelectedColumn selected) {
    return selected.masked() ? "STRING" : Values.propertyType(schema.get(selected.column()));
  }

  /** Streams the rows. A masked column is not even read from the files. */
  public Iterator<List<@Nullable Object>> rows(List<SelectedColumn> selection, long limit) {
    StructType wanted = new StructType(selection.stream()
        .filter(selected -> !selected.masked())
        .map(SelectedColumn::column)
        .distinct()
        .map(schema::get)
        .toList());
    wanted.fields().forEach(field -> Values.requireReadable(field.getName(), field.getDataType()));
    int[] ordinals = selection.stream()
        .mapToInt(selected -> wanted.indexOf(selected.column()))
        .toArray();
    CloseableIterator<Row> rows = reading(() -> scan(wanted));
    return new Iterator<>() {
      private long given;

      @Override
      public boolean hasNext() {
        return given < limit && reading(rows::hasNext);
      }

      @Override
      public List<@Nullable Object> next() {
        given++;
        rowsRead++;
        return reading(() -> cells(rows.next(), wanted, ordinals));
      }
    };
  }

  private static List<@Nullable Object> cells(Row row, StructType wanted, int[] ordinals) {
    return IntStream.of(ordinals)
        .mapToObj(at -> at < 0 ? MASK : Values.of(row, at, wanted.at(at).getDataType()))
        .toList();
  }

  private CloseableIterator<Row> scan(StructType wanted) {
    Scan scan = snapshot.getScanBuilder().withReadSchema(wanted).build();
    Row state = scan.getScanState(engine);
    return scan.getScanFiles(engine)
        .flatMap(FilteredColumnarBatch::getRows)
        .flatMap(file -> batches(state, file))
        .flatMap(FilteredColumnarBatch::getRows);
  }

  /** The transform adds partition values, maps column names and drops deleted rows. */
  private CloseableIterator<FilteredColumnarBatch> batches(Row state, Row file) {
    FileStatus status = InternalScanFileUtils.getAddFileStatus(file);
    InputFile input = files.newInputFile(status.getPath(), status.getSize());
    StructType stored = ScanStateRow.getPhysicalDataReadSchema(state);
    return Uncheck.get(
        () -> Scan.transformPhysicalData(engine, state, file, new DataFileBatches(input, stored)));
  }

  private <T> T reading(Supplier<T> work) {
    try {
      return work.get();
    } catch (RuntimeException failure) {
      throw explain(failure);
    }
  }

  private RuntimeException explain(RuntimeException failure) {
    Throwable cause = ExceptionUtils.getRootCause(failure);
    String location = files.files().location();
    if (cause instanceof TableNotFoundException) {
      return TargetException.failed(
          "cannot read %s: there is no Delta log in %s".formatted(name, location));
    }
    String reason = requireNonNullElse(cause.getMessage(), cause.toString());
    refuseCommitsElsewhere(reason);
    String masked = PARTITION.matcher(reason).replaceAll("=" + MASK + "/");
    String message =
        "cannot read %s: %s".formatted(name, masked.replace(KernelFiles.ROOT, location));
    return cause instanceof UsageException
            || cause instanceof UnsupportedTableFeatureException
            || cause instanceof UnsupportedProtocolVersionException
        ? new UsageException(message)
        : TargetException.failed(message);
  }

  private void refuseCommitsElsewhere(String text) {
    Matcher feature = COMMITS_ELSEWHERE.matcher(text);
    if (feature.find()) {
      throw new UsageException(
          "%s has the Delta feature %s, which is not supported: its newest commits may not be in its log yet"
              .formatted(name, feature.group()));
    }
  }
}
