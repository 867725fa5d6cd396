package dev.kiri.graph.model;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A property of a node or an edge, and how to get it from the thing that is described.
 *
 * @param value gives null for what is unknown, and a time as an instant or ISO 8601 text
 */
public record Property<T>(String name, Type type, Function<T, @Nullable Object> value) {
  /** Named as in Kuzu. */
  public enum Type {
    STRING,
    INT64,

    BOOL,

    TIMESTAMP
  }

  static <T> Property<T> text(String name, Function<T, @Nullable Object> value) {
    return new Property<>(name, Type.STRING, value);
  }

  /** Null where there is none, which a catalog reports as empty text. */
  static <T> Property<T> description(Function<T, String> text) {
    return text("description", it -> text.apply(it).isBlank() ? null : text.apply(it));
  }

  static <T> Property<T> number(String name, Function<T, @Nullable Object> value) {
    return new Property<>(name, Type.INT64, value);
  }

  static <T> Property<T> flag(String name, Function<T, @Nullable Object> value) {
    return new Property<>(name, Type.BOOL, value);
  }

  static <T> Property<T> time(String name, Function<T, @Nullable Object> value) {
    return new Property<>(name, Type.TIMESTAMP, value);
  }
}
