package dev.kiri.planner;

import java.util.List;
import java.util.stream.Stream;

/**
 * What the plan of one pull request knows of a table and does not send.
 *
 * @param deferred changes that wait for a table or column that is not built yet
 * @param drift differences that the pull request did not cause
 * @param kept live values that are no longer declared and that stay, each as the removal it would
 *     take
 */
public record Remainder(List<Change> deferred, List<Finding> drift, List<Change> kept) {
  public static final Remainder NONE = new Remainder(List.of(), List.of(), List.of());

  public Remainder deferring(List<Change> more) {
    return new Remainder(Stream.concat(deferred.stream(), more.stream()).toList(), drift, kept);
  }
}
