package dev.kiri.targets.databricks;

import dev.kiri.targets.http.Api;
import dev.kiri.targets.http.ApiResponse;
import dev.kiri.targets.http.ReplyFields;
import dev.kiri.targets.rest.UnityRest;

/**
 * The workspace's metastore.
 *
 * @param owner its admin; empty if the caller is not told
 */
record MetastoreInfo(String id, String owner) {
  static MetastoreInfo read(Api api) {
    ApiResponse summary = api.get(UnityRest.BASE + "/metastore_summary");
    ReplyFields metastore = new ReplyFields(
        "the metastore",
        summary.succeeded()
            ? summary.body()
            : api.get(UnityRest.BASE + "/current-metastore-assignment").orThrow());
    return new MetastoreInfo(metastore.text("metastore_id"), metastore.textOrEmpty("owner"));
  }
}
