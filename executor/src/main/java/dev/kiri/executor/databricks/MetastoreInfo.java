package dev.kiri.executor.databricks;

import dev.kiri.executor.http.Api;
import dev.kiri.executor.http.ApiResponse;
import dev.kiri.executor.rest.ReplyFields;
import dev.kiri.executor.rest.UnityRest;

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
