package dev.kiri.targets.properties;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.planner.live.Dialect;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;

/**
 * The rules of a catalog that keeps tags in properties: names are case-sensitive, and any text can
 * be part of a property's name.
 *
 * @param settings the properties that engines set, and not people
 * @param withProperties the kinds of object that have any
 */
public record PropertyDialect(
    BiPredicate<String, String> differentTypes, Pattern settings, Set<ObjectKind> withProperties)
    implements Dialect {
  @Override
  public ObjectId stored(ObjectId id) {
    return id;
  }

  @Override
  public boolean takesTags(ObjectKind kind) {
    return withProperties.contains(kind);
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
  public boolean countsAsTag(String property) {
    return !settings.matcher(property).matches();
  }

  @Override
  public boolean typesDiffer(String declared, String live) {
    return differentTypes.test(declared, live);
  }
}
