package dev.kiri.graph.model;

import static dev.kiri.graph.model.Property.description;
import static dev.kiri.graph.model.Property.flag;
import static dev.kiri.graph.model.Property.number;
import static dev.kiri.graph.model.Property.text;
import static dev.kiri.graph.model.Property.time;

import dev.kiri.catalog.PullInfo;
import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.graph.Estate;
import dev.kiri.graph.model.PropertyGraph.Node;
import dev.kiri.graph.model.Relationship.Ends;
import dev.kiri.planner.Finding;
import dev.kiri.planner.access.Groups;
import dev.kiri.planner.observed.AccessPolicy;
import dev.kiri.planner.observed.CoverageGap;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every label and relationship, with its properties and where their values come from. */
public final class GraphSchema {
  static final Label<Estate> TARGET = new Label<>(
      "Target",
      "The one target that this graph describes.",
      List.of(
          text("project", Estate::project),
          text("platform", it -> it.pull().map(PullInfo::platform).orElse(null)),
          text("host", it -> it.pull().map(PullInfo::host).orElse(null)),
          text("metastore_id", it -> it.pull().map(PullInfo::metastoreId).orElse(null)),
          time("pulled_at", it -> it.pull().map(PullInfo::pulledAt).orElse(null)),
          time("verified_at", it -> it.pull().map(PullInfo::verifiedAt).orElse(null)),
          flag("groups_read", it -> it.hasRead(ObservationKind.GROUPS, ObjectId.ROOT))));

  static final Label<CoverageGap> UNREAD = new Label<>(
      "Unread",
      "A source that the last pull or verify could not read. An empty place means everywhere.",
      List.of(
          text("source", it -> it.source().label()),
          text("place", it -> it.place().toString()),
          text("reason", CoverageGap::reason)));

  static final Label<AssetFacts> CATALOG = describable(
      "Catalog",
      "A catalog.",
      withAccess(List.of(flag("tags_read", it -> it.hasRead(ObservationKind.TAGS)))));

  static final Label<AssetFacts> SCHEMA = describable(
      "Schema",
      "A schema. Its id is catalog.schema.",
      withAccess(List.of(
          text("catalog", it -> it.ofName(ObjectId::catalog)),
          flag("tables_read", it -> it.hasRead(ObservationKind.TABLES)),
          flag("volumes_read", it -> it.hasRead(ObservationKind.VOLUMES)),
          flag("models_read", it -> it.hasRead(ObservationKind.MODELS)),
          flag("tags_read", it -> it.hasRead(ObservationKind.TAGS)))));

  static final Label<AssetFacts> VOLUME = describable(
      "Volume",
      "A volume. Its id is catalog.schema.volume.",
      List.of(
          text("catalog", it -> it.ofName(ObjectId::catalog)),
          text("schema", it -> it.ofName(ObjectId::schema)),
          text("kind", it -> it.ofVolume(Observed.Volume::kind)),
          text("location", it -> it.ofVolume(Observed.Volume::location)),
          flag("tags_read", it -> it.hasRead(ObservationKind.TAGS))));

  static final Label<AssetFacts> ASSET = describable(
      "Asset",
      "A table, view or source. Its id is catalog.schema.table, or the URN of a source.",
      withAccess(List.of(
          text("catalog", it -> it.ofName(ObjectId::catalog)),
          text("schema", it -> it.ofName(ObjectId::schema)),
          text("kind", it -> it.ofLive(Observed.Table::kind)),
          text("format", it -> it.ofLive(Observed.Table::format)),
          text("location", it -> it.ofLive(Observed.Table::location)),
          number("reads", it -> it.count(Observed.Usage::reads)),
          number("readers", it -> it.count(Observed.Usage::readers)),
          time("last_read", AssetFacts::lastRead),
          flag("keys_read", it -> it.hasRead(ObservationKind.KEYS)),
          flag("tags_read", it -> it.hasRead(ObservationKind.TAGS)),
          flag("lineage_read", it -> it.hasRead(ObservationKind.LINEAGE)))));

  static final Label<AttributeFacts> ATTRIBUTE = new Label<>(
      "Attribute",
      "A column, or a nested field named by its dotted path. Its id is asset#name.",
      List.of(
          text("name", it -> it.attribute().name()),
          text("asset", it -> it.asset().dataset().id()),
          number("position", AttributeFacts::position),
          flag("nested", it -> it.attribute().parent() != null),
          flag("declared", it -> it.attribute().declared() != null),
          flag("live", AttributeFacts::isLive),
          text("type", AttributeFacts::type),
          flag("nullable", it -> it.ofLive(Structure.Member::nullable)),
          number("field_id", it -> it.ofLive(Structure.Member::id)),
          description(it -> it.attribute().description()),
          text("comment", it -> it.ofLive(Structure.Member::comment)),
          text("classification", it -> it.attribute().classification()),
          number("class_rank", it -> it.asset().rank(it.attribute().classification())),
          flag("pii", it -> it.attribute().pii()),
          text("pii_categories", AttributeFacts::piiCategories),
          text("review_state", AttributeFacts::reviewState)));

  static final Label<Asset> CONTRACT = new Label<>(
      "Contract",
      "A contract. Its id is its file.",
      List.of(
          text(
              "contract_id",
              it -> it.contractId() == null ? null : it.contractId().value()),
          text(
              "version",
              it -> it.contractVersion() == null ? null : it.contractVersion().value()),
          text("status", it -> Names.fold(it.header().status().name()))));

  static final Label<String> OWNER =
      new Label<>("Owner", "A team, person or principal.", List.of(text("name", name -> name)));

  static final Label<Map.Entry<String, String>> TAG = new Label<>(
      "Tag",
      "A tag key with one value, which is empty on a key-only tag.",
      List.of(text("key", Map.Entry::getKey), text("value", Map.Entry::getValue)));

  static final Label<Observed.TagPolicy> TAG_POLICY = new Label<>(
      "TagPolicy",
      "A governed tag key.",
      List.of(text("key", Observed.TagPolicy::key), description(Observed.TagPolicy::description)));

  static final Label<Map.Entry<String, String>> PROPERTY = new Label<>(
      "Property",
      "A property key with one value, secrets redacted.",
      List.of(text("key", Map.Entry::getKey), text("value", Map.Entry::getValue)));

  static final Label<Observed.Snapshot> SNAPSHOT = new Label<>(
      "Snapshot",
      "One write to a table, in a format that keeps them.",
      List.of(
          // As text, since spreadsheets and JavaScript round a number of 19 digits.
          text("snapshot_id", it -> String.valueOf(it.id())),
          time("time", Observed.Snapshot::time),
          text("operation", Observed.Snapshot::operation),
          number("added_records", Observed.Snapshot::addedRecords),
          number("deleted_records", Observed.Snapshot::deletedRecords),
          number("total_records", Observed.Snapshot::totalRecords)));

  static final Label<Observed.SchemaChange> SCHEMA_CHANGE = new Label<>(
      "SchemaChange",
      "A change to a column: added, dropped, renamed, retyped, nullability or documented.",
      List.of(
          number("schema_id", Observed.SchemaChange::schemaId),
          time("time", Observed.SchemaChange::time),
          text("change", Observed.SchemaChange::change),
          text("attribute", Observed.SchemaChange::column),
          text("before", Observed.SchemaChange::before),
          text("after", Observed.SchemaChange::after)));

  static final Label<Finding> FINDING = new Label<>(
      "Finding",
      "What a verify found. drift is true for missing, stale, extra and schema, unless waived.",
      List.of(
          text("kind", it -> it.kind().label()),
          flag("drift", Finding::isDrift),
          flag("blocks", Finding::blocks),
          text("attribute", Finding::column),
          text("field", Finding::field),
          text("expected", Finding::expected),
          text("actual", Finding::actual),
          text("source", it -> it.source() == null ? null : it.source().toString()),
          text("reason", Finding::reason),
          text("waiver", Finding::waiver)));

  static final Label<AssetFacts> MODEL = describable(
      "Model",
      "A registered model. Its id is catalog.schema.model.",
      List.of(
          text("catalog", it -> it.ofName(ObjectId::catalog)),
          text("schema", it -> it.ofName(ObjectId::schema)),
          flag("aliases_read", it -> it.estate().modelTagsOf(it.dataset()) != null),
          flag("tags_read", it -> it.estate().modelTagsOf(it.dataset()) != null)));

  static final Label<Observed.Version> MODEL_VERSION = new Label<>(
      "ModelVersion",
      "A version of a model.",
      List.of(
          number("number", Observed.Version::number),
          text("status", Observed.Version::status),
          text("source", Observed.Version::source),
          description(Observed.Version::comment)));

  static final Label<String> RUN =
      new Label<>("Run", "A training run. Its id is the run's.", List.of());

  static final Label<Map.Entry<String, Long>> ALIAS = new Label<>(
      "Alias",
      "A model's name for the version with this number.",
      List.of(text("name", Map.Entry::getKey), number("number", Map.Entry::getValue)));

  static final Label<Map.Entry<String, Groups>> PRINCIPAL = new Label<>(
      "Principal",
      "A user or group that a grant or a group names.",
      List.of(
          text("name", Map.Entry::getKey),
          text("kind", it -> it.getValue().isGroup(it.getKey()) ? "group" : "user"),
          flag(
              "members_read",
              it -> it.getValue().isGroup(it.getKey())
                  ? Boolean.valueOf(it.getValue().doubtAbout(it.getKey()) == null)
                  : null)));

  static final Label<AccessPolicy> POLICY = new Label<>(
      "Policy",
      "A mask or row filter. Its lists are comma-joined.",
      List.of(
          text("name", AccessPolicy::name),
          text("kind", it -> Names.fold(it.type().name())),
          text("applies_to", it -> String.join(",", it.to())),
          text("exempts", it -> String.join(",", it.except())),
          text("table_condition", AccessPolicy::when),
          text(
              "column_conditions",
              it -> String.join(
                  ",", it.matches().stream().map(AccessPolicy.Match::condition).toList())),
          text("function", AccessPolicy::function)));

  static final Relationship<Node> MEMBER_OF = plain("MEMBER_OF", PRINCIPAL, PRINCIPAL);
  static final Relationship<Node> HAS_POLICY = plain("HAS_POLICY", POLICY, CATALOG, SCHEMA, ASSET);
  static final Relationship<Node> HAS_SCHEMA = plain("HAS_SCHEMA", SCHEMA, CATALOG);
  static final Relationship<Node> HAS_ASSET = plain("HAS_ASSET", ASSET, SCHEMA);
  static final Relationship<Node> HAS_ATTRIBUTE = plain("HAS_ATTRIBUTE", ATTRIBUTE, ASSET);
  static final Relationship<Node> HAS_FIELD = plain("HAS_FIELD", ATTRIBUTE, ATTRIBUTE);
  static final Relationship<Node> HAS_SNAPSHOT = plain("HAS_SNAPSHOT", SNAPSHOT, ASSET);
  static final Relationship<Node> HAS_CHANGE = plain("HAS_CHANGE", SCHEMA_CHANGE, ASSET);
  static final Relationship<Node> HAS_FINDING =
      plain("HAS_FINDING", FINDING, CATALOG, SCHEMA, ASSET, VOLUME, MODEL);
  static final Relationship<Node> HAS_VOLUME = plain("HAS_VOLUME", VOLUME, SCHEMA);
  static final Relationship<Node> HAS_MODEL = plain("HAS_MODEL", MODEL, SCHEMA);
  static final Relationship<Node> HAS_VERSION = plain("HAS_VERSION", MODEL_VERSION, MODEL);
  static final Relationship<Node> HAS_ALIAS = plain("HAS_ALIAS", ALIAS, MODEL);
  static final Relationship<Node> POINTS_TO = plain("POINTS_TO", MODEL_VERSION, ALIAS);
  static final Relationship<Node> PRODUCED_BY = plain("PRODUCED_BY", RUN, MODEL_VERSION);
  static final Relationship<Node> HAS_PROPERTY =
      plain("HAS_PROPERTY", PROPERTY, CATALOG, SCHEMA, ASSET);
  static final Relationship<Node> OWNED_BY =
      plain("OWNED_BY", OWNER, CATALOG, SCHEMA, ASSET, VOLUME, MODEL);
  static final Relationship<Node> TAGGED_WITH =
      plain("TAGGED_WITH", TAG, CATALOG, SCHEMA, ASSET, ATTRIBUTE, VOLUME, MODEL);

  static final Relationship<Location> DESCRIBES = new Relationship<>(
      "DESCRIBES",
      "The contract describes the object from this line on.",
      Stream.of(CATALOG, SCHEMA, ASSET, VOLUME, MODEL)
          .map(described -> ends(CONTRACT, described))
          .toList(),
      List.of(number("line", Location::line)));

  static final Relationship<String> GRANTED = new Relationship<>(
      "GRANTED",
      "One privilege, where it was granted. What lies within inherits it.",
      Stream.of(CATALOG, SCHEMA, ASSET).map(on -> ends(PRINCIPAL, on)).toList(),
      List.of(text("privilege", privilege -> privilege)));

  static final Relationship<Boolean> GOVERNS = new Relationship<>(
      "GOVERNS",
      "Each value that the policy lists, and each other value of its key that is in use.",
      List.of(ends(TAG_POLICY, TAG)),
      List.of(flag("allowed", allowed -> allowed)));

  static final Relationship<Integer> HAS_PRIMARY_KEY = new Relationship<>(
      "HAS_PRIMARY_KEY",
      "A column of the primary key, counted from 1.",
      List.of(ends(ASSET, ATTRIBUTE)),
      List.of(number("position", position -> position)));

  static final Relationship<Structure.ForeignKey> REFERENCES = new Relationship<>(
      "REFERENCES",
      "A foreign key, from child to parent. columns names the child's, comma-joined.",
      List.of(ends(ASSET, ASSET), ends(ATTRIBUTE, ATTRIBUTE)),
      List.of(text("columns", it -> String.join(",", it.columns()))));

  static final Relationship<Observed.Partition> PARTITIONED_BY = new Relationship<>(
      "PARTITIONED_BY",
      "transform is identity, bucket, truncate, year, month, day or hour.",
      List.of(ends(ASSET, ATTRIBUTE)),
      List.of(
          text("transform", Observed.Partition::transform),
          number("argument", Observed.Partition::argument),
          number("spec_id", Observed.Partition::specId),
          flag("current", Observed.Partition::current)));

  /** What speaks for a flow. Observed is null where lineage was not read. */
  record Evidence(boolean declared, @Nullable Boolean observed) {}

  private static final List<Property<Evidence>> EVIDENCE =
      List.of(flag("declared", Evidence::declared), flag("observed", Evidence::observed));

  static final Relationship<Evidence> FLOWS_TO = new Relationship<>(
      "FLOWS_TO",
      "Lineage, from upstream to downstream.",
      List.of(ends(ASSET, ASSET), ends(ATTRIBUTE, ATTRIBUTE)),
      EVIDENCE);

  /** Apart from FLOWS_TO, since each pair of labels adds to the memory that a path takes. */
  static final Relationship<Evidence> FEEDS = new Relationship<>(
      "FEEDS",
      "Lineage from or into a volume or model.",
      Stream.of(ASSET, VOLUME, MODEL)
          .flatMap(from -> Stream.of(ASSET, VOLUME, MODEL).map(to -> ends(from, to)))
          .filter(pair -> !pair.equals(ends(ASSET, ASSET)))
          .toList(),
      EVIDENCE);

  public static final List<Label<?>> LABELS = List.of(
      CATALOG,
      SCHEMA,
      ASSET,
      ATTRIBUTE,
      CONTRACT,
      OWNER,
      TAG,
      TAG_POLICY,
      PROPERTY,
      SNAPSHOT,
      SCHEMA_CHANGE,
      FINDING,
      VOLUME,
      MODEL,
      MODEL_VERSION,
      RUN,
      ALIAS,
      PRINCIPAL,
      POLICY,
      TARGET,
      UNREAD);

  public static final List<Relationship<?>> RELATIONSHIPS = List.of(
      HAS_SCHEMA,
      HAS_ASSET,
      HAS_ATTRIBUTE,
      HAS_FIELD,
      HAS_PRIMARY_KEY,
      REFERENCES,
      PARTITIONED_BY,
      FLOWS_TO,
      FEEDS,
      DESCRIBES,
      OWNED_BY,
      TAGGED_WITH,
      GOVERNS,
      HAS_PROPERTY,
      HAS_SNAPSHOT,
      HAS_CHANGE,
      HAS_FINDING,
      HAS_VOLUME,
      HAS_MODEL,
      HAS_VERSION,
      HAS_ALIAS,
      POINTS_TO,
      PRODUCED_BY,
      MEMBER_OF,
      GRANTED,
      HAS_POLICY);

  private GraphSchema() {}

  static Label<AssetFacts> labelOf(ObjectKind kind) {
    return switch (kind) {
      case CATALOG -> CATALOG;
      case SCHEMA -> SCHEMA;
      case VOLUME -> VOLUME;
      case MODEL -> MODEL;
      default -> ASSET;
    };
  }

  /** A label of what a contract can describe, with the properties that all such labels share. */
  private static Label<AssetFacts> describable(
      String name, String meaning, List<Property<AssetFacts>> own) {
    List<Property<AssetFacts>> shared = List.of(
        text("name", it -> it.dataset().name()),
        text("urn", it -> it.dataset().urn()),
        flag("declared", it -> it.dataset().contract() != null),
        flag("live", it -> it.estate().isLive(it.dataset())),
        text("layer", it -> it.dataset().layer()),
        text("domain", it -> it.dataset().domain()),
        description(it -> it.dataset().description()),
        text("comment", it -> it.ofObserved(Observed.Owned::comment)),
        text("classification", it -> it.dataset().classification()),
        number("class_rank", it -> it.rank(it.dataset().classification())),
        flag("pii", it -> it.dataset().pii()),
        text("pii_categories", AssetFacts::piiCategories),
        text("principal", it -> it.ofObserved(Observed.Owned::owner)),
        flag("drifts", it -> it.dataset().drift().drifts(null)),
        text("verified", it -> it.dataset().drift().coverage(null)));
    return new Label<>(
        name, meaning, Stream.concat(shared.stream(), own.stream()).toList());
  }

  private static List<Property<AssetFacts>> withAccess(List<Property<AssetFacts>> own) {
    List<Property<AssetFacts>> access = List.of(
        flag("grants_read", it -> it.hasRead(ObservationKind.GRANTS)),
        flag("policies_read", it -> it.hasRead(ObservationKind.POLICIES)));
    return Stream.concat(own.stream(), access.stream()).toList();
  }

  private static Relationship<Node> plain(String name, Label<?> to, Label<?>... from) {
    return new Relationship<>(
        name, "", Stream.of(from).map(start -> ends(start, to)).toList(), List.of());
  }

  private static Ends ends(Label<?> from, Label<?> to) {
    return new Ends(from.name(), to.name());
  }
}
