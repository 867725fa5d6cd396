package dev.kiri.sandbox.databricks;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Who the caller is, and what it has been granted. */
record AccountApi(Metastore metastore, Paging paging) {
  void addTo(Routes routes) {
    routes.add("GET /api/2.0/preview/scim/v2/Me", AccountApi::me);
    routes.add(
        "GET " + Routes.UC + "/metastore_summary",
        exchange -> Reply.ok(Reply.object()
            .put("metastore_id", metastore.name)
            .put("owner", metastore.owner)
            .put("global_metastore_id", "aws:eu-north-1:" + metastore.name)));
    routes.add(
        "GET " + Routes.UC + "/current-metastore-assignment",
        exchange -> Reply.ok(Reply.object()
            .put("metastore_id", metastore.name)
            .put("workspace_id", 9_007_199_254_740_993L)));
    routes.add(
        "GET " + Routes.UC + "/effective-permissions/*/*",
        this::effectivePermissions,
        "principal",
        "max_results",
        "page_token");
  }

  private static Reply me(Exchange exchange) {
    Principal caller = exchange.caller();
    ObjectNode user =
        Reply.object().put("id", "42").put("userName", caller.name()).put("active", true);
    caller
        .groups()
        .forEach(group -> user.withArrayProperty("groups").addObject().put("display", group));
    return Reply.ok(user);
  }

  /** Lists grants only: what an owner may do as the owner does not show. */
  private Reply effectivePermissions(Exchange exchange) {
    StoredSecurable securable = securable(exchange.segment(0), exchange.segment(1));
    Principal caller = exchange.caller();
    String asked = exchange.call().query().get("principal");
    if (asked == null || !caller.actsAs(asked)) {
      securable.require(caller, Privilege.MANAGE);
    } else if (securable.parent != null) {
      securable.parent.requireVisible(caller);
    }
    Map<String, ObjectNode> assignments = new TreeMap<>();
    securable
        .effectiveGrants()
        .filter(grant -> asked == null || metastore.principal(asked).actsAs(grant.principal()))
        .forEach(grant -> {
          ObjectNode privilege = assignments
              .computeIfAbsent(grant.principal(), name -> Reply.object().put("principal", name))
              .withArrayProperty("privileges")
              .addObject()
              .put("privilege", grant.privilege().name());
          if (!grant.on().equals(securable)) {
            privilege
                .put("inherited_from_type", grant.on().type.toUpperCase(Locale.ROOT))
                .put("inherited_from_name", grant.on().fullName());
          }
        });
    return paging.page(
        exchange, "privilege_assignments", List.copyOf(assignments.values()), 150, Optional::of);
  }

  private StoredSecurable securable(String type, String name) {
    if (type.equalsIgnoreCase("model")) {
      throw ApiError.invalid("Invalid securable type: " + type);
    }
    if (type.equalsIgnoreCase("external_metadata")) {
      return metastore.externalMetadata(name);
    }
    if (!type.equalsIgnoreCase("metastore")) {
      return metastore.securable(type, name);
    }
    if (!name.equals(metastore.name)) {
      throw ApiError.missing("METASTORE_DOES_NOT_EXIST", "Metastore '" + name + "'");
    }
    return metastore;
  }
}
