package dev.kiri.executor.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import dev.kiri.contracts.config.Aspect;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.executor.scope.TargetSession;
import org.jspecify.annotations.Nullable;

/** What the run that made a plan or receipt was aimed at, and which options it had. */
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
public record PlanOrigin(
    String target,
    String host,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String tenant,
    int planVersion,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean offline,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean prune,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean noLineage) {
  public static final int VERSION = 1;

  static PlanOrigin of(TargetSession session) {
    return of(session.scope(), session.target().host(), session.target().tenant(), false);
  }

  static PlanOrigin offline(TargetScope scope) {
    return of(scope, requireNonNullElse(scope.config().host(), "unknown"), null, true);
  }

  private static PlanOrigin of(
      TargetScope scope, String host, @Nullable String tenant, boolean offline) {
    boolean noLineage = scope.config().manage().contains(Aspect.LINEAGE)
        && !scope.options().aspects().contains(Aspect.LINEAGE);
    return new PlanOrigin(
        scope.config().name(), host, tenant, VERSION, offline, scope.options().prune(), noLineage);
  }

  public PlanOrigin {
    requireNonNull(target, "'target' is missing");
    requireNonNull(host, "'host' is missing");
  }
}
