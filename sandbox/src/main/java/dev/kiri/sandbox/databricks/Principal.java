package dev.kiri.sandbox.databricks;

import java.util.Set;

/**
 * A user, service principal or account group.
 *
 * @param admin passes every check
 */
public record Principal(String name, Set<String> groups, boolean admin) {
  static final String EVERYONE = "account users";

  boolean actsAs(String principal) {
    return name.equals(principal) || groups.contains(principal) || principal.equals(EVERYONE);
  }
}
