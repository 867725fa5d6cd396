package dev.kiri.planner.adopt;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.Key;
import dev.kiri.planner.diff.DesiredState;
import dev.kiri.planner.diff.DesiredValues;
import dev.kiri.planner.diff.PlanOptions;
import dev.kiri.planner.live.Dialect;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one version of a contract declared about an object. Keys and column names are folded.
 *
 * @param managed the aspects that a push of it would have written
 * @param types by column; empty where it stated none
 * @param adopted whether it has the id that adopt gives, and so began as a copy of the catalog
 */
public record ContractVersion(
    Map<Key, String> values, Set<Aspect> managed, Map<String, String> types, boolean adopted) {
  /** For a time when no contract described the object. */
  public static final ContractVersion NONE =
      new ContractVersion(Map.of(), Set.of(), Map.of(), false);

  public static ContractVersion of(ObjectId id, Asset asset, PlanOptions options, Dialect dialect) {
    Map<Key, String> values = new HashMap<>();
    DesiredState desired = new DesiredState(id, "", asset, Map.of(), List.of(), Set.of());
    DesiredValues.of(desired, options, dialect, problem -> {})
        .forEach((key, stated) -> values.put(key.folded(), stated.value()));
    Map<String, String> types = new HashMap<>();
    asset
        .columns()
        .forEach(column ->
            types.put(Names.fold(column.name()), requireNonNullElse(column.physicalType(), "")));
    Stated contractId = asset.contractId();
    return new ContractVersion(
        values,
        options.aspects(),
        types,
        contractId != null && contractId.value().equals(Adopter.contractIdOf(id)));
  }

  @Nullable
  String valueOf(Key key) {
    return values.get(key.folded());
  }

  /** Whether a push of this version leaves some value under the key. */
  boolean writes(Key key) {
    String value = valueOf(key);
    return value != null && managed.contains(key.aspect()) && !(key.isComment() && value.isEmpty());
  }

  /** Null if it does not list the column. */
  @Nullable
  String typeOf(String column) {
    return types.get(Names.fold(column));
  }
}
