package dev.kiri.targets;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.targets.http.Api;
import dev.kiri.targets.http.Bodies;
import dev.kiri.targets.http.Pages;
import dev.kiri.targets.http.Urls;
import dev.kiri.targets.rest.UnityRest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the schema and the catalog of a table are tagged with, now. */
final class ContainerMarks {
  private ContainerMarks() {}

  /** The open-source server has no tags, so there a property is how anyone marks them. */
  static List<Map<String, String>> of(ObjectId table, Api api, boolean hasTags) {
    return Stream.of(
            Map.entry("catalogs", table.catalog()),
            Map.entry("schemas", table.catalog() + "." + table.schema()))
        .map(container -> container.getKey() + "/" + Urls.encode(container.getValue()))
        .map(path -> hasTags ? tagsOf(path, api) : propertiesOf(path, api))
        .toList();
  }

  private static Map<String, String> tagsOf(String container, Api api) {
    Map<String, String> tags = new HashMap<>();
    Pages.forEachOfExisting(
        api,
        "%s/entity-tag-assignments/%s/tags".formatted(UnityRest.BASE, container),
        "tag_assignments",
        tag -> tags.put(Bodies.required(tag, "tag_key"), tag.path("tag_value").asText("")));
    return tags;
  }

  private static Map<String, String> propertiesOf(String container, Api api) {
    Map<String, String> tags = new HashMap<>();
    api.get(UnityRest.BASE + "/" + container)
        .ifPresent()
        .ifPresent(json -> Bodies.texts(json.path("properties"))
            .forEach((name, value) -> tags.put(name.replaceFirst("^kiri\\.tag\\.", ""), value)));
    return tags;
  }
}
