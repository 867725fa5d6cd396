package dev.kiri.planner;

import dev.kiri.contracts.Location;
import org.jspecify.annotations.Nullable;

/**
 * One value to add, replace or remove.
 *
 * @param before null if there is none yet
 * @param after null to remove it
 * @param source the contract line behind it; null if no contract describes the table
 */
public record Change(
    Key key,
    @Nullable String before,
    @Nullable String after,
    @Nullable Risk risk,
    @Nullable Location source) {
  public static Change of(Key key, @Nullable String before, @Nullable String after) {
    return new Change(key, before, after, null, null);
  }

  public boolean removes() {
    return after == null;
  }

  /** The same change without its explanation, for comparing two plans. */
  public Change bare() {
    return of(key, before, after);
  }

  /** Whether it puts a mark on the table. */
  public boolean marks() {
    return key.equals(Key.MARK) && after != null;
  }

  /** Whether it takes the mark off the table. */
  public boolean releases() {
    return key.equals(Key.MARK) && after == null;
  }

  public Change withRisk(@Nullable Risk newRisk) {
    return new Change(key, before, after, newRisk, source);
  }

  public Change withSource(@Nullable Location newSource) {
    return new Change(key, before, after, risk, newSource);
  }
}
