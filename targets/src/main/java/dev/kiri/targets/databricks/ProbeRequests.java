package dev.kiri.targets.databricks;

import static java.util.Objects.requireNonNull;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.Call;
import dev.kiri.targets.http.Api;
import dev.kiri.targets.http.ApiResponse;
import dev.kiri.targets.probe.FailureSummary;
import dev.kiri.targets.rest.TableInfo;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** A probe's own requests about its table, which a push would never send. */
record ProbeRequests(WorkspaceClient workspace, TableInfo info) {
  static final String WAREHOUSE = "a warehouse";

  Api api() {
    return workspace.api();
  }

  boolean hasWarehouse() {
    return workspace.queries() != null;
  }

  void execute(String statement) {
    Warehouse warehouse = requireNonNull(workspace.queries()).warehouse();
    warehouse.run(Warehouse.request(warehouse.id(), statement));
  }

  int countRows(String query) {
    AtomicInteger rows = new AtomicInteger();
    requireNonNull(workspace.queries()).forEachRow(query, row -> rows.incrementAndGet());
    return rows.get();
  }

  ApiResponse send(Call call) {
    return api().send(call.method(), call.path(), call.payload());
  }

  /** The status and error code alone. */
  String statusOf(ApiResponse answer) {
    ObjectId name = info.name();
    return new FailureSummary(List.of(name.catalog(), name.schema(), name.name()))
        .of(answer.status(), answer.errorCode());
  }
}
