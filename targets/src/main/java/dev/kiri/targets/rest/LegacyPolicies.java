package dev.kiri.targets.rest;

import dev.kiri.planner.observed.AccessPolicy;
import dev.kiri.targets.http.ReplyFields;
import java.util.ArrayList;
import java.util.List;

/** The masks and the row filter that a table's reply holds. Each is named after its function. */
final class LegacyPolicies {
  private LegacyPolicies() {}

  static List<AccessPolicy> of(ReplyFields table, List<ReplyFields> columns) {
    List<AccessPolicy> policies = new ArrayList<>();
    for (ReplyFields column : columns) {
      if (!column.json().path("mask").isEmpty()) {
        policies.add(policy(
            AccessPolicy.Type.LEGACY_MASK, column.text("name"), column.object("mask"), "using"));
      }
    }
    if (!table.json().path("row_filter").isEmpty()) {
      policies.add(
          policy(AccessPolicy.Type.LEGACY_FILTER, "", table.object("row_filter"), "input"));
    }
    return List.copyOf(policies);
  }

  private static AccessPolicy policy(
      AccessPolicy.Type type, String column, ReplyFields call, String prefix) {
    String function = call.textOrEmpty("function_name");
    List<String> arguments = call.objects(prefix + "_arguments").stream()
        .map(argument -> argument.textOrEmpty(argument.has("column") ? "column" : "constant"))
        .toList();
    return new AccessPolicy(
        function,
        type,
        List.of(),
        List.of(),
        "",
        List.of(),
        column,
        AccessPolicy.call(
            function, arguments.isEmpty() ? call.texts(prefix + "_column_names") : arguments));
  }
}
