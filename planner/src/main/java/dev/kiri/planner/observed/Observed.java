package dev.kiri.planner.observed;

import dev.kiri.contracts.Structure;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.Urns;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * One item of a live catalog, with secrets already redacted. Absent text is empty, and times are
 * ISO 8601. Stored as JSON, so add components and never rename them.
 */
public sealed interface Observed {
  ObservationKind source();

  ObjectId place();

  /** Unique within its source. */
  default String id() {
    return place().toString();
  }

  /** A catalog or a schema. */
  record Container(
      ObjectId place, String owner, String comment, SortedMap<String, String> properties)
      implements Owned {
    @Override
    public ObservationKind source() {
      return ObservationKind.listing(place.kind());
    }
  }

  /**
   * A table or view.
   *
   * @param kind such as {@code MANAGED} or {@code VIEW}
   * @param format such as {@code DELTA}
   * @param snapshots oldest first, where the format keeps them, as are the schema changes
   */
  record Table(
      ObjectId place,
      String kind,
      String format,
      String owner,
      String comment,
      String location,
      SortedMap<String, String> properties,
      List<Structure.Member> columns,
      List<Partition> partitions,
      List<Snapshot> snapshots,
      List<SchemaChange> schemaChanges)
      implements Owned {
    @Override
    public ObservationKind source() {
      return ObservationKind.TABLES;
    }
  }

  /**
   * One field of a partition spec.
   *
   * @param transform {@code identity}, {@code bucket}, {@code truncate}, {@code year},
   *     {@code month}, {@code day} or {@code hour}
   * @param argument the number of buckets, or the width
   * @param current false in a spec that has been replaced
   */
  record Partition(
      String column, String transform, @Nullable Integer argument, int specId, boolean current) {}

  /** One write to a table. A count is null where the writer gave none. */
  record Snapshot(
      long id,
      String time,
      String operation,
      @Nullable Long addedRecords,
      @Nullable Long deletedRecords,
      @Nullable Long totalRecords) {}

  /**
   * One difference between a version of a table's schema and the one before.
   *
   * @param time the earliest time at which the new version is known to have been in force
   * @param change {@code added}, {@code dropped}, {@code renamed}, {@code retyped},
   *     {@code nullability} or {@code documented}
   */
  record SchemaChange(
      int schemaId, String time, String change, String column, String before, String after) {}

  /** The keys of a table that has some. */
  record Keys(ObjectId place, List<String> primaryKey, List<Structure.ForeignKey> foreignKeys)
      implements Observed {
    @Override
    public ObservationKind source() {
      return ObservationKind.KEYS;
    }
  }

  /** An object itself, and not a fact about one. */
  sealed interface Owned extends Observed {
    String owner();

    String comment();
  }

  /** The tags of a catalog, schema, table or volume that has some, its columns' included. */
  record Tags(ObjectId place, List<Assignment> assignments) implements Observed {
    @Override
    public ObservationKind source() {
      return ObservationKind.TAGS;
    }
  }

  /** The column is null for a tag on the object itself. */
  record Assignment(@Nullable String column, String key, String value) {}

  /**
   * A volume.
   *
   * @param kind {@code MANAGED} or {@code EXTERNAL}
   */
  record Volume(ObjectId place, String kind, String owner, String comment, String location)
      implements Owned {
    @Override
    public ObservationKind source() {
      return ObservationKind.VOLUMES;
    }
  }

  /** A registered model. */
  record Model(ObjectId place, String owner, String comment, List<Version> versions)
      implements Owned {
    @Override
    public ObservationKind source() {
      return ObservationKind.MODELS;
    }
  }

  /** A version of a model, and the run that made it. */
  record Version(long number, String status, String runId, String source, String comment) {}

  /** A model's aliases, each with its version's number, and its tags. */
  record ModelTags(ObjectId place, SortedMap<String, Long> aliases, SortedMap<String, String> tags)
      implements Observed {
    @Override
    public ObservationKind source() {
      return ObservationKind.MODEL_TAGS;
    }
  }

  /** A governed tag key and its allowed values. */
  record TagPolicy(String key, String description, List<String> values) implements Observed {
    public TagPolicy {
      values =
          values.stream().map(value -> Redaction.tag(key, value)).distinct().toList();
    }

    @Override
    public ObservationKind source() {
      return ObservationKind.TAG_POLICIES;
    }

    @Override
    public ObjectId place() {
      return ObjectId.ROOT;
    }

    @Override
    public String id() {
      return key;
    }
  }

  /**
   * Data seen to flow into the table at this place. Both columns are null on a flow between whole
   * tables.
   */
  record Flow(
      ObjectId upstream,
      @Nullable String upstreamColumn,
      ObjectId place,
      @Nullable String column) implements Observed {
    @Override
    public ObservationKind source() {
      return ObservationKind.LINEAGE;
    }

    @Override
    public String id() {
      return Urns.ofColumn(upstream.toString(), upstreamColumn) + " -> "
          + Urns.ofColumn(place.toString(), column);
    }
  }

  /**
   * The privileges granted on a catalog, schema or table itself. Kept even if there are none, to
   * show that they were read.
   */
  record Grants(ObjectId place, List<Grant> grants) implements Observed {
    @Override
    public ObservationKind source() {
      return ObservationKind.GRANTS;
    }
  }

  /** @param privileges in upper case, with underscores, as in {@code USE_CATALOG} */
  record Grant(String principal, List<String> privileges) {}

  /**
   * The policies set on the metastore, a catalog, a schema or a table itself, if there are some.
   */
  record Policies(ObjectId place, List<AccessPolicy> policies) implements Observed {
    @Override
    public ObservationKind source() {
      return ObservationKind.POLICIES;
    }
  }

  /**
   * A group and its direct members.
   *
   * @param users by the names that grants use, service principals included
   * @param listed false if the catalog does not show all of its members
   */
  record Group(String name, List<String> users, List<String> groups, boolean listed)
      implements Observed {
    @Override
    public ObservationKind source() {
      return ObservationKind.GROUPS;
    }

    @Override
    public ObjectId place() {
      return ObjectId.ROOT;
    }

    @Override
    public String id() {
      return name;
    }
  }

  /** The reads of a table that had some in the period pulled. */
  record Usage(ObjectId place, long reads, long readers, String lastRead) implements Observed {
    @Override
    public ObservationKind source() {
      return ObservationKind.USAGE;
    }
  }
}
