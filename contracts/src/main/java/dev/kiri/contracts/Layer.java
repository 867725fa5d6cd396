package dev.kiri.contracts;

import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A step of the medallion architecture. */
public enum Layer {
  SOURCE,
  BRONZE,
  SILVER,
  GOLD;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public static @Nullable Layer labelled(@Nullable String label) {
    return Stream.of(values())
        .filter(layer -> layer.label().equals(label))
        .findFirst()
        .orElse(null);
  }
}
