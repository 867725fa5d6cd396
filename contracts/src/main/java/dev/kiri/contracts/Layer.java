package dev.kiri.contracts;

import java.util.Locale;

/** A step of the medallion architecture. */
public enum Layer {
  SOURCE,
  BRONZE,
  SILVER,
  GOLD;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
