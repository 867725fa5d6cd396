package dev.kiri.targets.provider;

import dev.kiri.contracts.config.TargetType;
import dev.kiri.executor.live.Target;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.planner.diff.DesiredState;
import dev.kiri.planner.live.CallRenderer;
import dev.kiri.planner.live.Dialect;
import dev.kiri.targets.http.HttpSettings;
import dev.kiri.targets.probe.TargetProbe;

/** All that kiri needs of a kind of target. Each target's package implements it once. */
public interface TargetProvider extends TargetType {
  /**
   * What a new project starts with, beside the {@code starter.yml} in the target's package.
   *
   * @param catalog used unless the user names one
   * @param advice which variables to set
   */
  record Starter(String catalog, String advice) {}

  /** Checks what can be checked without a request. */
  Target open(TargetScope scope, HttpSettings settings);

  /** The target's rules, as far as they are known without asking it. */
  Dialect offlineDialect();

  /** Renders calls for an object that is taken to exist and to hold nothing. */
  CallRenderer offlineRenderer(TargetScope scope, DesiredState desired);

  default TargetProbe probe(TargetScope scope, HttpSettings settings) {
    return TargetProbe.NONE;
  }

  Starter starter();

  /** The API that it speaks, as exports name it. */
  String protocol();
}
