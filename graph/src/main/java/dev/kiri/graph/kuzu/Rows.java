package dev.kiri.graph.kuzu;

import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An answer, to be read once. A cell is a string, a number, a boolean, a list, a map or null. */
public interface Rows extends Iterator<List<@Nullable Object>>, AutoCloseable {
  List<String> columns();

  long size();

  @Override
  void close();
}
