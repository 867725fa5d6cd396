package dev.kiri.sandbox.databricks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * The account's users, service principals and groups, as a workspace passes them on. A group's
 * members come only with the group itself, and only by id.
 */
record ScimApi(Metastore metastore, Set<Quirk> quirks) {
  private static final int MOST_A_PAGE = 100;

  void addTo(Routes routes) {
    String get = "GET /api/2.0/account/scim/v2/";
    for (String resource : List.of("Users", "ServicePrincipals", "Groups")) {
      routes.add(
          get + resource,
          exchange -> list(exchange, resource),
          "attributes",
          "startIndex",
          "count");
    }
    routes.add(get + "Groups/*", this::group);
  }

  private Reply list(Exchange exchange, String resource) {
    if (quirks.contains(Quirk.GROUPS_FOR_ADMINS_ONLY) && !exchange.caller().admin()) {
      throw ApiError.denied("Only accessible by admins.");
    }
    List<String> names = metastore
        .principalNames()
        .filter(name -> resourceOf(name).equals(resource))
        .toList();
    Map<String, String> query = exchange.call().query();
    int start = Math.max(1, Paging.number(query.getOrDefault("startIndex", "1")));
    int count = Math.min(MOST_A_PAGE, Paging.number(query.getOrDefault("count", "100")));
    ObjectNode page = Reply.object().put("totalResults", names.size()).put("startIndex", start);
    names.stream()
        .skip(start - 1L)
        .limit(count)
        .forEach(name -> page.withArrayProperty("Resources").add(summaryOf(name)));
    return Reply.ok(page.put("itemsPerPage", page.path("Resources").size()));
  }

  private Reply group(Exchange exchange) {
    String name = metastore
        .principalNames()
        .filter(each -> resourceOf(each).equals("Groups") && idOf(each).equals(exchange.segment(0)))
        .findFirst()
        .orElseThrow(() -> ApiError.missing("NOT_FOUND", "Group " + exchange.segment(0)));
    ObjectNode group = summaryOf(name);
    if (metastore.externalGroups.contains(name)) {
      return Reply.ok(group.put("externalId", "external-" + idOf(name)));
    }
    if (!quirks.contains(Quirk.MEMBERS_FOR_ADMINS_ONLY) || exchange.caller().admin()) {
      metastore
          .principalNames()
          .filter(member -> name.equals(Principal.EVERYONE)
              ? !resourceOf(member).equals("Groups")
              : metastore.directGroupsOf(member).contains(name))
          .forEach(member -> group
              .withArrayProperty("members")
              .addObject()
              .put("value", idOf(member))
              .put("display", displayOf(member))
              .put("$ref", resourceOf(member) + "/" + idOf(member)));
    }
    return Reply.ok(group);
  }

  private static ObjectNode summaryOf(String name) {
    ObjectNode json = Reply.object().put("id", idOf(name)).put("displayName", displayOf(name));
    return switch (resourceOf(name)) {
      case "Users" -> json.put("userName", name);
      case "ServicePrincipals" -> json.put("applicationId", name);
      default -> json;
    };
  }

  /** Only a group's is the name that grants use. */
  private static String displayOf(String name) {
    return resourceOf(name).equals("Groups") ? name : "Someone " + idOf(name);
  }

  private static String idOf(String name) {
    return Long.toString(
        UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).getMostSignificantBits() >>> 12);
  }

  private static String resourceOf(String name) {
    if (name.contains("@")) {
      return "Users";
    }
    return name.length() == 36 && name.matches("[\\p{XDigit}-]+") ? "ServicePrincipals" : "Groups";
  }
}
