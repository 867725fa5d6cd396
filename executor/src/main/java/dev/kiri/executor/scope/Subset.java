package dev.kiri.executor.scope;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.diff.ReviewedChanges;
import dev.kiri.planner.waiver.Waivers;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** A part of the estate that something other than names and types picks out. */
public sealed interface Subset {
  /** No narrowing. */
  record Everything() implements Subset {}

  /**
   * What differs from a merge base.
   *
   * @param files the contract files that differ, relative to the project
   * @param traced whether Git can tell what a file declared at the base, be it nothing
   * @param settingsDiffer whether kiri.yml does
   * @param lifted the waivers that the base had and that are gone
   * @param partial true for only the values that differ, false for the whole of their tables
   */
  record Changed(
      Baseline base,
      Set<String> files,
      Predicate<String> traced,
      boolean settingsDiffer,
      Waivers lifted,
      boolean partial)
      implements Subset {}

  /** The tables of a saved plan, whether or not a contract describes them. */
  record Saved(Set<ObjectId> ids, Function<ObjectId, ReviewedChanges> reviewed) implements Subset {}
}
