package dev.kiri.executor;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.kiri.contracts.RecordJson;
import dev.kiri.contracts.naming.TableName;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * One value for each table, kept in a private temporary file and read back in name order.
 *
 * <p>A push must see every table's plan before its first write, and a large estate's plans do not
 * fit in memory.
 */
public final class Spool<T> implements Iterable<T>, AutoCloseable {
  private static final ObjectMapper JSON = RecordJson.mapper();

  private record Extent(long start, int length) {}

  private final Class<T> type;
  private final FileChannel file;
  private final SortedMap<TableName, Extent> extents = new ConcurrentSkipListMap<>();
  private final AtomicLong size = new AtomicLong();

  public Spool(Class<T> type) {
    this.type = type;
    try {
      file = FileChannel.open(
          Files.createTempFile("kiri-", ".spool"),
          StandardOpenOption.READ,
          StandardOpenOption.WRITE,
          StandardOpenOption.DELETE_ON_CLOSE);
    } catch (IOException failure) {
      throw new UncheckedIOException("cannot create a temporary file", failure);
    }
  }

  public void put(TableName table, T value) {
    try {
      ByteBuffer bytes = ByteBuffer.wrap(JSON.writeValueAsBytes(value));
      Extent extent = new Extent(size.getAndAdd(bytes.remaining()), bytes.remaining());
      while (bytes.hasRemaining()) {
        file.write(bytes, extent.start() + bytes.position());
      }
      extents.put(table, extent);
    } catch (IOException failure) {
      throw new UncheckedIOException("cannot write to a temporary file", failure);
    }
  }

  @Override
  public Iterator<T> iterator() {
    return extents.values().stream().map(this::read).iterator();
  }

  public Set<TableName> tables() {
    return Collections.unmodifiableSet(extents.keySet());
  }

  public Optional<T> get(TableName table) {
    return Optional.ofNullable(extents.get(table)).map(this::read);
  }

  /** The values by group, and in name order within each. */
  public Iterable<T> groupedBy(Function<T, String> group) {
    SortedMap<String, List<Extent>> groups = extents.values().stream()
        .collect(Collectors.groupingBy(
            extent -> group.apply(read(extent)), TreeMap::new, Collectors.toList()));
    List<Extent> ordered = groups.values().stream().flatMap(List::stream).toList();
    return () -> ordered.stream().map(this::read).iterator();
  }

  private T read(Extent extent) {
    try {
      ByteBuffer bytes = ByteBuffer.allocate(extent.length());
      while (bytes.hasRemaining()) {
        if (file.read(bytes, extent.start() + bytes.position()) < 0) {
          throw new EOFException();
        }
      }
      return JSON.readValue(bytes.array(), type);
    } catch (IOException failure) {
      throw new UncheckedIOException("cannot read a temporary file", failure);
    }
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException failure) {
      throw new UncheckedIOException("cannot close a temporary file", failure);
    }
  }
}
