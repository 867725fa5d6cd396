package dev.kiri.targets.databricks;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.TargetException;
import dev.kiri.planner.Key;
import dev.kiri.planner.TagEdit;
import dev.kiri.targets.http.ReplyFields;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Who removed a tag, which only the audit log tells. */
final class TagAudit {
  private static final int DAYS = 30;

  /**
   * SQL and the tags API log a change each in their own way. Assignments are read too, since a
   * removal that one follows is not why the tag is gone.
   */
  private static final String EVENTS =
      "SELECT event_time, user_identity.email, action_name, request_params.tag_assignment, request_params.securable_type, request_params.securable_full_name, request_params.subentity_name, request_params.changes FROM system.access.audit"
          + " WHERE event_date >= :since AND service_name = 'unityCatalog' AND response.status_code = 200"
          + " AND (action_name IN ('createEntityTagAssignment', 'deleteEntityTagAssignment')"
          + " OR (action_name IN ('UpdateTagSecurableAssignments', 'UpdateTagSubentityAssignments') AND request_params.securable_full_name IN (%s)))"
          + " ORDER BY event_time DESC LIMIT 5000";

  /** A tag as the tags API names it. */
  private record Assignment(String type, String entity, String key) {
    Assignment {
      type = Names.fold(type);
      entity = Names.fold(entity);
    }
  }

  /** The newest event of each tag; empty if that set it. */
  private final Map<Assignment, Optional<TagEdit>> newest = new HashMap<>();

  private TagAudit() {}

  /** None if the log cannot be read: the findings stand without it. */
  static Map<ObjectId, Map<Key, TagEdit>> removalsOf(
      Map<ObjectId, Set<Key>> tags, Queries queries, Instant now) {
    TagAudit audit = new TagAudit();
    try {
      queries.forEachInlineRow(
          requestFor(tags.keySet(), queries.warehouse().id(), now), audit::add);
    } catch (TargetException unreadable) {
      return Map.of();
    }
    Map<ObjectId, Map<Key, TagEdit>> removals = new HashMap<>();
    tags.forEach((id, keys) -> keys.forEach(key -> audit
        .newest
        .getOrDefault(
            new Assignment(
                TagsApi.typeOf(id, key.column()), TagsApi.nameOf(id, key.column()), key.name()),
            Optional.empty())
        .ifPresent(
            edit -> removals.computeIfAbsent(id, unused -> new HashMap<>()).put(key, edit))));
    return removals;
  }

  /** Empty if neither is told. A time is in RFC 3339, or in milliseconds as in older APIs. */
  static Optional<TagEdit> editOf(@Nullable String by, String time) {
    TagEdit edit = new TagEdit("".equals(by) ? null : by, time.isEmpty() ? null : inUtc(time));
    return edit.by() == null && edit.at() == null ? Optional.empty() : Optional.of(edit);
  }

  private static @Nullable String inUtc(String time) {
    try {
      Instant at = time.matches("[0-9]{1,15}")
          ? Instant.ofEpochMilli(Long.parseLong(time))
          : Instant.parse(time);
      return at.truncatedTo(ChronoUnit.SECONDS).toString();
    } catch (DateTimeParseException noTime) {
      return null;
    }
  }

  private static ObjectNode requestFor(Set<ObjectId> ids, String warehouse, Instant now) {
    ArrayNode parameters = JsonNodeFactory.instance.arrayNode();
    StringJoiner markers = new StringJoiner(", ");
    for (ObjectId id : ids) {
      String name = "object" + parameters.size();
      markers.add(":" + name);
      parameters.addObject().put("name", name).put("value", id.toString()).put("type", "STRING");
    }
    String since = LocalDate.ofInstant(now, ZoneOffset.UTC).minusDays(DAYS).toString();
    parameters.addObject().put("name", "since").put("value", since).put("type", "DATE");
    return Warehouse.request(warehouse, EVENTS.formatted(markers)).set("parameters", parameters);
  }

  private void add(Row row) {
    Optional<TagEdit> edit = editOf(row.textOrNull(1), row.text(0));
    if (row.text(2).endsWith("EntityTagAssignment")) {
      JsonNode tag = jsonOf(row.textOrNull(3));
      newest.putIfAbsent(
          new Assignment(
              tag.path("entity_type").asText(),
              tag.path("entity_name").asText(),
              tag.path("tag_key").asText()),
          row.text(2).startsWith("delete") ? edit : Optional.empty());
      return;
    }
    String column = row.textOrNull(6);
    String type = column == null ? row.textOrNull(4) + "s" : "columns";
    String entity = row.text(5) + (column == null ? "" : "." + column);
    JsonNode changes = jsonOf(row.textOrNull(7));
    changes
        .path("add_tags")
        .forEach(tag -> newest.putIfAbsent(
            new Assignment(type, entity, tag.path("key").asText()), Optional.empty()));
    changes
        .path("remove")
        .forEach(key -> newest.putIfAbsent(new Assignment(type, entity, key.asText()), edit));
  }

  private static JsonNode jsonOf(@Nullable String cell) {
    try {
      return ReplyFields.JSON.readTree(requireNonNullElse(cell, "{}"));
    } catch (JsonProcessingException cutShort) {
      return MissingNode.getInstance();
    }
  }
}
