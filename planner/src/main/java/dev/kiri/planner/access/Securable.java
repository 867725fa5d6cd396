package dev.kiri.planner.access;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.observed.AccessPolicy;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a table, schema, catalog or the metastore itself holds that bears on access.
 *
 * @param owner empty if it has none, or was not read
 * @param tags a table's include its columns'
 * @param unread why its grants, policies or tags are not known. What a target cannot have is known
 *     to be none
 */
public record Securable(
    ObjectId id,
    String owner,
    List<Observed.Grant> grants,
    List<AccessPolicy> policies,
    List<Observed.Assignment> tags,
    Map<ObservationKind, String> unread) {
  /** Such as {@code schema acme.silver}. */
  public String title() {
    return id.equals(ObjectId.ROOT) ? "the metastore" : id.kind().label() + " " + id;
  }

  /** Why something of it is not known, as a clause; null if it is. */
  @Nullable
  String doubtAbout(ObservationKind kind) {
    String reason = unread.get(kind);
    return reason == null
        ? null
        : "the %s of %s were not read: %s".formatted(kind.label(), title(), reason);
  }

  TagSet tagsOf(@Nullable String column) {
    Map<String, String> own = new HashMap<>();
    tags.stream()
        .filter(
            tag -> column == null ? tag.column() == null : column.equalsIgnoreCase(tag.column()))
        .forEach(tag -> own.put(tag.key(), tag.value()));
    return new TagSet(own, doubtAbout(ObservationKind.TAGS));
  }
}
