package dev.kiri.executor.plan;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import dev.kiri.contracts.config.Aspect;
import dev.kiri.executor.scope.TargetScope;

/** What the run that made a plan or receipt was aimed at, and which options it had. */
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
public record PlanOrigin(
    String target,
    String host,
    int planVersion,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean offline,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean prune,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean noLineage) {
  public static final int VERSION = 1;

  static PlanOrigin of(TargetScope scope, String host, boolean offline) {
    boolean noLineage = scope.config().manage().contains(Aspect.LINEAGE)
        && !scope.options().aspects().contains(Aspect.LINEAGE);
    return new PlanOrigin(
        scope.config().name(), host, VERSION, offline, scope.options().prune(), noLineage);
  }

  public PlanOrigin {
    requireNonNull(target, "'target' is missing");
    requireNonNull(host, "'host' is missing");
  }
}
