package dev.kiri.planner;

import dev.kiri.contracts.Location;
import org.jspecify.annotations.Nullable;

/**
 * One value to add, replace or remove.
 *
 * @param before null if there is none yet
 * @param after null to remove it
 * @param source the contract line behind it; null if no contract describes the table
 * @param flaw why the catalog's value does not count as it stands, so that it may equal the new one
 * @param lastEdit how the catalog's tag came to be as it is. Only a verify fills it in
 */
public record Change(
    Key key,
    @Nullable String before,
    @Nullable String after,
    @Nullable Risk risk,
    @Nullable Location source,
    @Nullable String flaw,
    @Nullable TagEdit lastEdit) {
  public Change(
      Key key,
      @Nullable String before,
      @Nullable String after,
      @Nullable Risk risk,
      @Nullable Location source) {
    this(key, before, after, risk, source, null);
  }

  public Change(
      Key key,
      @Nullable String before,
      @Nullable String after,
      @Nullable Risk risk,
      @Nullable Location source,
      @Nullable String flaw) {
    this(key, before, after, risk, source, flaw, null);
  }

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

  /** Whether it starts from what a run leaves that is cut right after that interim change. */
  public boolean startsAfter(Change interim) {
    return key.folded().equals(interim.key.folded())
        && (before == null || before.equals(flaw == null ? interim.after : interim.before));
  }

  public Change withRisk(@Nullable Risk newRisk) {
    return new Change(key, before, after, newRisk, source, flaw);
  }

  public Change withSource(@Nullable Location newSource) {
    return new Change(key, before, after, risk, newSource, flaw);
  }

  public Change withFlaw(@Nullable String newFlaw) {
    return new Change(key, before, after, risk, source, newFlaw);
  }

  public Change withLastEdit(@Nullable TagEdit edit) {
    return new Change(key, before, after, risk, source, flaw, edit);
  }
}
