package dev.kiri.cli.command;

import dev.kiri.contracts.Suggestions;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.config.TargetConfig;
import java.util.List;
import java.util.stream.Stream;

/**
 * The target that a new project starts with.
 *
 * @param catalog used unless the user names one
 * @param advice which variables to set
 */
record StarterTarget(TargetConfig.Type type, String catalog, String advice) {
  static StarterTarget of(String label) {
    List<String> labels =
        Stream.of(TargetConfig.Type.values()).map(TargetConfig.Type::label).toList();
    return Stream.of(TargetConfig.Type.values())
        .filter(type -> type.label().equalsIgnoreCase(label))
        .findFirst()
        .map(StarterTarget::of)
        .orElseThrow(() -> new UsageException(
            "unknown --type '%s'; %s".formatted(label, Suggestions.fix(label, labels))));
  }

  private static StarterTarget of(TargetConfig.Type type) {
    return switch (type) {
      case UNITY_OSS ->
        new StarterTarget(type, "unity", "Set UC_HOST, and UC_TOKEN if the server needs one.");
      case DATABRICKS ->
        new StarterTarget(
            type,
            "${DATABRICKS_CATALOG:-main}",
            "Set DATABRICKS_WAREHOUSE_ID, and DATABRICKS_HOST and DATABRICKS_TOKEN unless you have a profile.");
      case ICEBERG ->
        new StarterTarget(
            type,
            "iceberg",
            "Set ICEBERG_HOST, and the credentials that kiri.yml lists if the server needs any.");
    };
  }

  String resource() {
    return "starter-" + type.label() + ".yml";
  }
}
