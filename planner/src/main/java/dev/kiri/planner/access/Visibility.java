package dev.kiri.planner.access;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.kiri.contracts.naming.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one user, or the members of a group, get from a table or column.
 *
 * @param masks the names of the policies that mask it, or may; so too the filters of its rows
 * @param reason why it is unknown, or why every query fails
 */
public record Visibility(
    Sees sees,
    List<String> masks,
    List<String> filters,
    @Nullable String reason) {
  /** Unknown also covers whether they can read it at all. */
  public enum Sees {
    CLEAR,
    MASKED,
    UNKNOWN;

    @JsonValue
    public String label() {
      return Names.fold(name());
    }
  }
}
