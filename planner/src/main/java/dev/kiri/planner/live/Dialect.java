package dev.kiri.planner.live;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import java.util.Optional;

/** The rules of a kind of catalog for names, tags and types. */
public interface Dialect {
  /** The name as the catalog stores it. */
  ObjectId stored(ObjectId name);

  /** Whether objects of a kind have a place for tags, and so for the mark. */
  boolean takesTags(ObjectKind kind);

  /** The key with {@code _} for each character that the catalog forbids. */
  String legalTagKey(String key);

  /**
   * Empty where tags live under a prefix that is kiri's alone, so that they need no ledger and have
   * no limit.
   */
  Optional<TagLimits> sharedTagLimits();

  /** Whether a property is how other people tag an object here, and no setting of an engine. */
  boolean countsAsTag(String property);

  /** False where the two mean the same, and where either is not a type that the catalog knows. */
  boolean typesDiffer(String declared, String live);

  /** Whether a column's lineage is part of the edge between the tables, and brings that with it. */
  default boolean keepsEdgesWhole() {
    return false;
  }

  /** The room for tags, where kiri shares it with others. */
  record TagLimits(int perObject, int onColumnsOfTable, int valueLength) {}
}
