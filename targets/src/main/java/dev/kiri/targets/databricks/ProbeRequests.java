package dev.kiri.targets.databricks;

import static java.util.Objects.requireNonNull;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.Call;
import dev.kiri.targets.http.Api;
import dev.kiri.targets.http.ApiResponse;
import dev.kiri.targets.probe.FailureSummary;
import dev.kiri.targets.probe.Verdict;
import java.util.concurrent.atomic.AtomicInteger;

/** A probe's own requests about its table, which a push would never send. */
record ProbeRequests(WorkspaceClient workspace, ObjectId table, TableType kind) {
  static final String WAREHOUSE = "a warehouse";

  Api api() {
    return workspace.api();
  }

  boolean hasWarehouse() {
    return workspace.queries() != null;
  }

  /** Throws unless the statement is accepted. */
  Verdict execute(String statement) {
    Warehouse warehouse = requireNonNull(workspace.queries()).warehouse();
    warehouse.run(Warehouse.request(warehouse.id(), statement));
    return Verdict.note("accepted");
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
    return new FailureSummary(table).of(answer.status(), answer.errorCode());
  }
}
