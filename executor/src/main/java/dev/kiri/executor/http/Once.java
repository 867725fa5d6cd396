package dev.kiri.executor.http;

import static java.util.Objects.requireNonNull;

import dev.kiri.planner.live.CatalogException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A read that is made on first use and then shared, its failure too. */
public final class Once<T> {
  private final Supplier<T> read;
  private @Nullable T value;
  private @Nullable CatalogException failure;

  public Once(Supplier<T> read) {
    this.read = read;
  }

  public synchronized T get() {
    if (value == null && failure == null) {
      try {
        value = read.get();
      } catch (CatalogException thrown) {
        failure = thrown;
      }
    }
    if (failure != null) {
      throw failure;
    }
    return requireNonNull(value);
  }
}
