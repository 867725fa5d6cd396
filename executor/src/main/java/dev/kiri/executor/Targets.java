package dev.kiri.executor;

import static java.util.Objects.requireNonNull;

import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.executor.http.Api;
import dev.kiri.executor.http.Credentials;
import dev.kiri.executor.http.HttpSettings;
import dev.kiri.executor.unity.UnityTarget;
import dev.kiri.planner.live.Target;
import java.util.Map;
import java.util.function.Consumer;

/** Opens the target that a configuration describes. */
public final class Targets {
  private Targets() {}

  /** Checks what can be checked without a request. */
  public static Target open(
      TargetConfig config, Map<String, String> environment, Consumer<String> log) {
    HttpSettings settings = HttpSettings.of(config.concurrency(), environment, log);
    return switch (config.type()) {
      case UNITY_OSS ->
        new UnityTarget(
            new Api(requireNonNull(config.host()), Credentials.bearer(config.token()), settings));
      case DATABRICKS ->
        throw new UsageException("targets of type 'databricks' are not supported yet");
    };
  }
}
