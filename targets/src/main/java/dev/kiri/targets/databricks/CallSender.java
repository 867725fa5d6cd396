package dev.kiri.targets.databricks;

import static java.util.Objects.requireNonNull;

import dev.kiri.contracts.naming.Names;
import dev.kiri.executor.live.TargetException;
import dev.kiri.planner.Call;
import dev.kiri.planner.CallKind;
import dev.kiri.targets.http.ApiResponse;
import java.util.regex.Pattern;

/**
 * Sends a plan's calls, and tells a write that is already done, or has been overtaken, from one
 * that failed.
 */
record CallSender(WorkspaceClient workspace) {
  private static final Pattern ABSENT =
      Pattern.compile("(?i:not found|does not exist)|NOT_FOUND|DOES_NOT_EXIST");

  void send(Call call) {
    if (call.path().equals(Warehouse.PATH)) {
      runStatement(call);
      return;
    }
    ApiResponse answer = workspace.api().send(call.method(), call.path(), call.payload());
    boolean exists = answer.status() == 409
        || answer.errorCode().endsWith("ALREADY_EXISTS")
        || (answer.status() == 400 && Names.fold(answer.description()).contains("already exists"));
    boolean alreadySo = call.method().equals("DELETE")
        ? answer.saysAbsent()
        : exists && call.payload().path("properties").has(ExternalObject.SOURCE_PROPERTY);
    if (answer.succeeded() || alreadySo) {
      return;
    }
    // The value is not what was planned for: reading again decides whether it may be replaced.
    if (exists
        || (answer.saysAbsent()
            && call.method().equals("PATCH")
            && call.kind() != CallKind.ASSET_UPSERT)) {
      throw new TargetException(TargetException.Reason.CONFLICT, answer.description());
    }
    if (answer.status() == 403
        && (call.kind() == CallKind.LINEAGE_UPSERT || call.kind() == CallKind.LINEAGE_REMOVE)) {

      throw TargetException.forbidden("lineage needs %s; grant it, %s (%s)"
          .formatted(privilegeFor(call), LineageReader.WAY_OUT, answer.description()));
    }
    answer.orThrow();
  }

  private static String privilegeFor(Call lineage) {
    if (lineage.path().startsWith(ExternalEdge.PATH)) {
      return "SELECT on the upstream table, and MODIFY on this table and on its external metadata objects";
    }
    return switch (lineage.method()) {
      case "POST" -> "CREATE EXTERNAL METADATA on the metastore";
      case "DELETE" -> "MANAGE on the external metadata object";
      default -> "MODIFY on the external metadata object";
    };
  }

  private void runStatement(Call call) {
    try {
      requireNonNull(workspace.queries()).warehouse().run(call.payload());
    } catch (TargetException failure) {
      // UNSET TAGS may refuse a key that has gone since it was read.
      boolean gone = call.kind() == CallKind.TAG_REMOVE
          && failure.reason() == TargetException.Reason.FAILED
          && ABSENT.matcher(failure.line()).find();
      throw gone ? new TargetException(TargetException.Reason.CONFLICT, failure.line()) : failure;
    }
  }
}
