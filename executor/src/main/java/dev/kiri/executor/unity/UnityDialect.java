package dev.kiri.executor.unity;

import dev.kiri.contracts.naming.TableName;
import dev.kiri.executor.types.SqlType;
import dev.kiri.planner.live.Dialect;
import java.util.Optional;

/** Names are case-sensitive, and any text can be part of a property's name. */
final class UnityDialect implements Dialect {
  @Override
  public TableName stored(TableName name) {
    return name;
  }

  @Override
  public String legalTagKey(String key) {
    return key;
  }

  @Override
  public Optional<TagLimits> sharedTagLimits() {
    return Optional.empty();
  }

  @Override
  public boolean typesDiffer(String declared, String live) {
    return SqlType.differ(declared, live);
  }
}
