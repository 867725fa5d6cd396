package dev.kiri.sandbox.databricks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.sandbox.SeedColumn;
import dev.kiri.sandbox.SeedTableName;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a stand-in as an admin and without HTTP, for tests that read it thousands of times. */
public final class StandInBackDoor {
  private final StandInWorkspace workspace;
  private final Map<String, String> headers;

  public StandInBackDoor(StandInWorkspace workspace) {
    this.workspace = workspace;
    this.headers =
        Map.of("authorization", "Bearer " + workspace.signIn().personalToken(Metastore.ADMIN));
  }

  public List<SeedColumn> columns(SeedTableName table) {
    return workspace.metastore().table(table).columns;
  }

  public String comment(SeedTableName table) {
    return workspace.metastore().table(table).comment;
  }

  public String owner(SeedTableName table) {
    return workspace.metastore().table(table).owner;
  }

  public Map<String, String> tags(SeedTableName table, @Nullable String column) {
    return Tagging.Entity.of(workspace.metastore().table(table), column).tags();
  }

  /** The relationships into a {@code table} or an {@code external_metadata} object. */
  public List<JsonNode> edgesInto(String kind, String name) {
    return get(
            "/external-lineage",
            Map.of("object_info." + kind + ".name", name, "lineage_direction", "UPSTREAM"))
        .findValues("external_lineage_info");
  }

  public JsonNode externalObject(String name) {
    return get("/external-metadata/" + name, Map.of());
  }

  private JsonNode get(String path, Map<String, String> query) {
    Reply reply =
        workspace.answer(new ApiRequest("GET", Routes.LINEAGE + path, query, headers, ""));
    if (reply.status() != 200 || reply.body().hasNonNull("next_page_token")) {
      throw new IllegalStateException(path + " was not read whole: " + reply);
    }
    return reply.body();
  }
}
