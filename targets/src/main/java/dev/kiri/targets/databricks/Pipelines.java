package dev.kiri.targets.databricks;

import dev.kiri.targets.rest.TableInfo;
import java.util.Optional;
import java.util.regex.Pattern;

/** What Lakeflow pipelines do to a catalog. */
final class Pipelines {
  private static final Pattern INTERNAL_TABLE = Pattern.compile(
      "__materialization_mat_.*|event_log_\\p{XDigit}{8}([_-]?\\p{XDigit}{4}){3}[_-]?\\p{XDigit}{12}");

  private Pipelines() {}

  /** Whether a table's own name is one that a pipeline gives its storage or its log. */
  static boolean isInternal(String table) {
    return INTERNAL_TABLE.matcher(table).matches();
  }

  /** The id of the pipeline that decides who owns the table, if one does. */
  static Optional<String> owning(TableInfo table) {
    return Optional.of(table.pipelineId())
        .filter(
            id -> !id.isEmpty() && TableType.of(table.state().storage()).isRefreshedByAPipeline());
  }
}
