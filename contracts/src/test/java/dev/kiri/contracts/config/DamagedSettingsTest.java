package dev.kiri.contracts.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.InvalidInputException;
import dev.kiri.contracts.Mutations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class DamagedSettingsTest {
  private static final String FULL = """
      name: acme
      contracts: [contracts, "more/*.{yaml,yml}"]
      default_target: unity
      targets:
        unity:
          type: unity-oss
          host: ${UC_HOST:-http://127.0.0.1:8080/}
          token: ${UC_TOKEN:-}
          catalog: acme
          schema: "{layer}"
        prod:
          type: databricks
          host: https://Example.com/base
          allow_http: true
          schema: s
          env: production
          catalog: "${PREFIX}_{domain}"
          exclude: ["*.scratch.*"]
          manage: [comments, Tags]
          inherited_tags: false
          concurrency: 64
      domains:
        sales: {owners: [sales@example.com], principal: sellers, default_classification: open}
      classifications: [Open, Closed]
      tag_keys: {classification: sensitivity, pii: personal}
      """;
  private static final List<TargetType> TYPES = List.of(() -> "unity-oss", () -> "databricks");

  @TempDir
  Path root;

  @Test
  @Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void givesAProjectOrAMessageForAnyDamagedFile() throws IOException {
    Random random = new Random(2);
    int loaded = 0;
    for (int round = 0; round < 3000; round++) {
      Files.write(root.resolve(Project.FILE_NAME), Mutations.mutate(FULL, random));
      try {
        Project project = Project.load(root, Map.of("PREFIX", "p"), TYPES);
        assertThat(project.layouts())
            .hasSizeLessThanOrEqualTo(project.targetNames().size());
        project.targetNames().forEach(project::target);
        loaded++;
      } catch (InvalidInputException refused) {
        assertThat(refused.problems())
            .isNotEmpty()
            .allMatch(problem -> problem.at().line() > 0);
      }
    }
    assertThat(loaded).isBetween(100, 2900);
  }
}
