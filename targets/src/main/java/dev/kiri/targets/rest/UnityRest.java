package dev.kiri.targets.rest;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.Call;
import dev.kiri.planner.CallKind;
import dev.kiri.planner.Change;
import dev.kiri.targets.http.Api;
import dev.kiri.targets.http.Pages;
import dev.kiri.targets.http.Urls;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Lists catalogs, schemas and tables, and hands a table over to a new owner.
 *
 * @param includeBrowse whether listings also show what the caller may only browse
 */
public record UnityRest(Api api, boolean includeBrowse) {
  public static final String BASE = "/api/2.1/unity-catalog";

  public UnityRest(Api api) {
    this(api, false);
  }

  public List<ContainerInfo> catalogs() {
    return list(listing("catalogs"), "catalogs");
  }

  public List<ContainerInfo> schemas(String catalog) {
    return list(Urls.withQuery(listing("schemas"), "catalog_name", catalog), "schemas");
  }

  public void forEachTable(String catalog, String schema, Consumer<TableInfo> action) {
    String path = Urls.withQuery(
        Urls.withQuery(listing("tables"), "catalog_name", catalog), "schema_name", schema);
    Pages.forEach(api, path, "tables", table -> action.accept(TableInfo.parse(table)));
  }

  public Optional<TableInfo> table(ObjectId name) {
    // No part of a name can hold a dot, and the server would answer such a request as malformed.
    return Optional.of(name)
        .filter(valid -> name.toString().split("\\.", -1).length == 3)
        .flatMap(valid -> api.get(pathOf(valid)).ifPresent())
        .map(TableInfo::parse);
  }

  public static List<String> names(List<ContainerInfo> objects) {
    return objects.stream().map(ContainerInfo::name).toList();
  }

  public static Call setOwner(ObjectId table, Change change) {
    return new Call(
        CallKind.ASSET_UPSERT,
        "PATCH",
        pathOf(table),
        JsonNodeFactory.instance.objectNode().put("owner", change.after()),
        List.of(change));
  }

  public static String pathOf(ObjectId table) {
    return BASE + "/tables/" + Urls.encode(table.toString());
  }

  private String listing(String kind) {
    return BASE + "/" + kind + "?max_results=0" + (includeBrowse ? "&include_browse=true" : "");
  }

  private List<ContainerInfo> list(String path, String key) {
    List<ContainerInfo> items = new ArrayList<>();
    Pages.forEach(api, path, key, json -> items.add(ContainerInfo.parse(json)));
    return items;
  }
}
