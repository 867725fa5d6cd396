package dev.kiri.contracts.config;

import org.jspecify.annotations.Nullable;

/** The values of the keys that only one {@link TargetType} has. */
public interface TargetSettings {
  TargetSettings NONE = new TargetSettings() {};

  /** Which catalog is meant, where one host serves several. */
  default @Nullable String tenant() {
    return null;
  }

  /** Whether they hold credentials other than the target's token. */
  default boolean hasCredentials() {
    return false;
  }

  /** Whether they let a pull run queries, for what no API gives. */
  default boolean allowsQueries() {
    return false;
  }
}
