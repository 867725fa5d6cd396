package dev.kiri.planner;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Why a change needs a person's consent. */
public enum Risk {
  /** Masks and access policies that hang on the tag may stop applying. */
  LOOSENS,
  /** Something that kiri did not write is lost. */
  OVERWRITES,
  /** The new owner gets full control of the table. */
  TRANSFERS;

  /** As plans spell it. */
  @JsonValue
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
