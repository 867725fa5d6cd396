package dev.kiri.sandbox.databricks;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** Who the caller is, and which metastore it reaches. */
record AccountApi(Metastore metastore) {
  void addTo(Routes routes) {
    routes.add("GET /api/2.0/preview/scim/v2/Me", this::me);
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
  }

  private Reply me(Exchange exchange) {
    Principal caller = exchange.caller();
    ObjectNode user =
        Reply.object().put("id", "42").put("userName", caller.name()).put("active", true);
    metastore
        .directGroupsOf(caller.name())
        .forEach(group -> user.withArrayProperty("groups").addObject().put("display", group));
    return Reply.ok(user);
  }
}
