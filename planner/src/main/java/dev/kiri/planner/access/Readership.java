package dev.kiri.planner.access;

import java.util.List;

/**
 * A user or group that can read a table or column, or may.
 *
 * @param via each grant or ownership that lets it select
 * @param users those known to be in it who see the same. The others are readers in their own right,
 *     or none
 * @param allUsersKnown false if it may have more
 */
public record Readership(
    String principal,
    boolean group,
    Visibility visibility,
    List<Via> via,
    List<String> users,
    boolean allUsersKnown) {
  /**
   * @param groups those that lead from the reader to the holder, the holder last; empty if it is
   *     the holder
   */
  public record Via(TableAccess.Holding holding, List<String> groups) {}
}
