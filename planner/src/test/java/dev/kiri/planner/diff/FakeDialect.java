package dev.kiri.planner.diff;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.planner.live.Dialect;
import java.util.Optional;

/** Forbids hyphens in keys, and shares tags with others if it has limits. */
public record FakeDialect(Optional<Dialect.TagLimits> sharedTagLimits) implements Dialect {
  public static FakeDialect of(boolean sharesTags) {
    return sharesTags ? sharing(50) : new FakeDialect(Optional.empty());
  }

  static FakeDialect sharing(int perObject) {
    return new FakeDialect(Optional.of(new Dialect.TagLimits(perObject, 1000, 256)));
  }

  @Override
  public ObjectId stored(ObjectId name) {
    return name;
  }

  @Override
  public boolean takesTags(ObjectKind kind) {
    return kind != ObjectKind.MODEL;
  }

  @Override
  public String legalTagKey(String key) {
    return key.replace('-', '_');
  }

  @Override
  public boolean countsAsTag(String property) {
    return true;
  }

  @Override
  public boolean typesDiffer(String declared, String live) {
    return !declared.equals(live);
  }
}
