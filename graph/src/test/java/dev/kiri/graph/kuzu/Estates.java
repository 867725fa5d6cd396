package dev.kiri.graph.kuzu;

import static java.util.stream.Collectors.joining;

import dev.kiri.catalog.PullExtents;
import dev.kiri.catalog.PullInfo;
import dev.kiri.contracts.Asset;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.Column;
import dev.kiri.contracts.Layer;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.Pii;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.executor.store.Verification;
import dev.kiri.executor.store.VerifyScope;
import dev.kiri.graph.Attribute;
import dev.kiri.graph.Dataset;
import dev.kiri.graph.DriftState;
import dev.kiri.graph.Estate;
import dev.kiri.graph.Flow;
import dev.kiri.graph.StoredAccess;
import dev.kiri.graph.export.SampleEstate;
import dev.kiri.graph.model.Projection;
import dev.kiri.planner.Finding;
import dev.kiri.planner.observed.AccessPolicy;
import dev.kiri.planner.observed.CoverageGap;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;
import dev.kiri.planner.observed.PullCoverage;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Estates to ask. */
final class Estates {
  private Estates() {}

  static CypherGraph open(Path folder, Estate estate) {
    return CypherGraph.open(folder, "prod", "one", () -> Projection.of(estate));
  }

  /** Each row, its cells joined by bars. */
  static List<String> ask(CypherGraph graph, String cypher) {
    List<String> lines = new ArrayList<>();
    try (Rows rows = graph.query(cypher, Duration.ofMinutes(1))) {
      rows.forEachRemaining(
          row -> lines.add(row.stream().map(String::valueOf).collect(joining("|"))));
    }
    return lines;
  }

  /** Tables c.s.t0, c.s.t1 and so on, each with one of the comments and flowing into the next. */
  static Estate chain(List<String> comments, boolean closed) {
    List<Dataset> datasets = new ArrayList<>();
    List<Flow> flows = new ArrayList<>();
    for (int at = 0; at < comments.size(); at++) {
      datasets.add(new Table("c.s.t" + at, comments.get(at)).build());
      if (closed || at + 1 < comments.size()) {
        flows.add(flow("c.s.t" + at, null, "c.s.t" + (at + 1) % comments.size(), null, false));
      }
    }
    return of(datasets, flows);
  }

  /** Each diamond doubles the number of paths from c.s.t0 to the last table. */
  static Estate diamonds(int count) {
    List<Dataset> datasets = new ArrayList<>();
    List<Flow> flows = new ArrayList<>();
    for (int at = 0; at <= 3 * count; at++) {
      datasets.add(new Table("c.s.t" + at, "").build());
      if (at % 3 != 0) {
        int top = at - at % 3;
        flows.add(flow("c.s.t" + top, null, "c.s.t" + at, null, false));
        flows.add(flow("c.s.t" + at, null, "c.s.t" + (top + 3), null, false));
      }
    }
    return of(datasets, flows);
  }

  private static Estate of(List<Dataset> datasets, List<Flow> flows) {
    return new Estate(
        "p",
        "prod",
        Governance.DEFAULT,
        Optional.empty(),
        List.of(
            container(ObjectId.ofCatalog("c"), Map.of()),
            container(ObjectId.ofSchema("c", "s"), Map.of())),
        datasets,
        Map.of(),
        List.of(),
        flows,
        new TreeMap<>(),
        StoredAccess.NONE);
  }

  /** Something of every sort. Usage and lineage were read in sales alone. */
  static Estate acme() {
    Table customer = new Table("acme.sales.customer", "Customers and their Billing addresses");
    customer.column("id", false, Map.of());
    customer.column("email", true, Map.of("sensitivity", "high"));
    customer.column("address", false, Map.of("sensitivity", "odd"));
    customer.attributes.add(attribute("address.city", "address", false, Map.of()));

    customer.primaryKey = List.of("ID");
    customer.findings = List.of(Finding.ofObject(Finding.Kind.STALE, null, "differs"));
    customer.contract = new Asset(
        new AssetHeader(
            new Location("contracts/customer.yaml", 7),
            "customer",
            "customer",
            AssetHeader.Kind.TABLE,
            Layer.SILVER,
            "sales",
            AssetHeader.Status.ACTIVE,
            null),
        new Stated("customer", 1),
        new Stated("1.2.0", 2),
        null,
        null,
        new Pii(List.of("contact"), true, 9),
        new Stated("sales@example.com", 3),
        null,
        List.of(),
        List.<Column>of(),
        List.of());

    Table events = new Table("acme.sales.events", "");
    events.column("event_date", false, Map.of());
    events.column("contact", true, Map.of("sensitivity", "low"));
    events.partitions = List.of(new Observed.Partition("event_date", "identity", null, 0, true));
    events.usage = new Observed.Usage(events.place, 12, 3, "2026-04-01T08:00:00.000Z");

    Table invoice = new Table("acme.finance.billing_line", "");
    invoice.column("invoice", false, Map.of());
    invoice.column("line", false, Map.of());
    invoice.column("issued", false, Map.of());
    invoice.column("sent_to", false, Map.of());
    invoice.column("iban", true, Map.of());
    invoice.primaryKey = List.of("invoice", "line");
    invoice.foreignKeys = List.of(
        new Structure.ForeignKey(List.of("sent_to"), "ACME.sales.customer", List.of("email")),
        new Structure.ForeignKey(List.of("invoice"), "erp.ar.invoice", List.of("number")));
    invoice.partitions = List.of(
        new Observed.Partition("event_date", "day", null, 0, false),
        new Observed.Partition("issued", "day", null, 1, true),
        new Observed.Partition("invoice", "bucket", 16, 1, true));
    invoice.snapshots = List.of(
        new Observed.Snapshot(Long.MAX_VALUE, "2026-02-01T10:00:00Z", "append", 40L, null, 40L),
        new Observed.Snapshot(2, "2026-03-02T10:00:00Z", "delete", null, 5L, 35L));
    invoice.changes = List.of(
        new Observed.SchemaChange(1, "2026-02-01T10:00:00Z", "added", "iban", "", "string"),
        new Observed.SchemaChange(2, "2026-03-02T10:00:00Z", "retyped", "line", "int", "long"));

    Map<ObservationKind, Set<ObjectId>> read = new EnumMap<>(ObservationKind.class);
    Stream.of(ObservationKind.values())
        .forEach(source -> read.put(source, Set.of(ObjectId.ofCatalog("acme"))));
    PullInfo pull = new PullInfo(
        "https://example.com",
        "databricks",
        "",
        Instant.parse("2026-04-02T00:00:00.123456789Z"),
        null,
        new PullCoverage(
            read,
            List.of(
                new CoverageGap(
                    ObservationKind.USAGE, ObjectId.ofSchema("acme", "finance"), "forbidden"),
                new CoverageGap(
                    ObservationKind.LINEAGE, ObjectId.ofSchema("acme", "finance"), "forbidden"))),
        PullExtents.NONE);
    Dataset churn = model("churn");
    Dataset fraud = model("fraud");
    return new Estate(
        "acme",
        "prod",
        Governance.DEFAULT,
        Optional.of(pull),
        List.of(
            container(ObjectId.ofCatalog("acme"), Map.of("certified", "")),
            container(ObjectId.ofSchema("acme", "finance"), Map.of()),
            container(ObjectId.ofSchema("acme", "sales"), Map.of()),
            SampleEstate.object(
                new Observed.Volume(
                    new ObjectId(ObjectKind.VOLUME, "acme", "sales", "events"),
                    "MANAGED",
                    "etl",
                    "",
                    ""),
                Map.of()),
            churn,
            fraud),
        List.of(invoice.build(), customer.build(), events.build()),
        Map.of(
            churn.place(), aliased(churn, "champion"), fraud.place(), aliased(fraud, "challenger")),
        List.of(new Observed.TagPolicy("sensitivity", "", List.of("high", "low", "none"))),
        List.of(
            flow("acme.sales.customer", "email", "acme.sales.events", "contact", false),
            flow("acme.sales.events", "contact", "acme.finance.billing_line", "sent_to", false),
            flow("volume:acme.sales.events", null, "acme.sales.events", null, false),
            flow("acme.sales.customer", null, "acme.sales.events", null, true),
            flow("acme.sales.events", null, "acme.finance.billing_line", null, false)),
        new TreeMap<>(),
        access(ObjectId.ofSchema("acme", "sales")));
  }

  private static StoredAccess access(ObjectId schema) {
    AccessPolicy mask = new AccessPolicy(
        "hide",
        AccessPolicy.Type.MASK,
        List.of("staff"),
        List.of(),
        "",
        List.of(new AccessPolicy.Match("m", "has_tag('pii')")),
        "m",
        "blank");
    return new StoredAccess(
        Map.of(
            schema,
            new Observed.Grants(schema, List.of(new Observed.Grant("staff", List.of("SELECT"))))),
        Map.of(schema, new Observed.Policies(schema, List.of(mask))),
        List.of(
            new Observed.Group("staff", List.of(), List.of("analysts"), true),
            new Observed.Group("analysts", List.of("ann@example.com"), List.of(), true)),
        Map.of());
  }

  private static Flow flow(String from, String column, String to, String into, boolean observed) {
    return new Flow(new Flow.End(from, column), new Flow.End(to, into), true, observed);
  }

  private static Dataset container(ObjectId place, Map<String, String> tags) {
    return SampleEstate.object(new Observed.Container(place, "", "", new TreeMap<>()), tags);
  }

  private static Dataset model(String name) {
    return SampleEstate.object(
        new Observed.Model(
            new ObjectId(ObjectKind.MODEL, "acme", "sales", name),
            "ml",
            "",
            List.of(
                new Observed.Version(1, "READY", "", "", ""),
                new Observed.Version(2, "READY", "run-" + name, "", ""))),
        Map.of("task", name));
  }

  private static Observed.ModelTags aliased(Dataset model, String alias) {
    return new Observed.ModelTags(model.place(), new TreeMap<>(Map.of(alias, 2L)), model.tags());
  }

  private static Attribute attribute(
      String name, String parent, boolean pii, Map<String, String> tags) {
    return new Attribute(
        name,
        parent,
        null,
        null,
        new Structure.Member(name, "string", true, "", null, List.of()),
        pii ? "restricted" : null,
        pii,
        new TreeMap<>(tags));
  }

  private static final class Table {
    final ObjectId place;
    final String comment;
    final List<Attribute> attributes = new ArrayList<>();
    List<String> primaryKey = List.of();
    List<Structure.ForeignKey> foreignKeys = List.of();
    List<Observed.Partition> partitions = List.of();
    List<Observed.Snapshot> snapshots = List.of();
    List<Observed.SchemaChange> changes = List.of();
    List<Finding> findings = List.of();
    Observed.Usage usage;
    Asset contract;

    Table(String name, String comment) {
      this.place = ObjectId.parseTable(name).orElseThrow();
      this.comment = comment;
    }

    void column(String name, boolean pii, Map<String, String> tags) {
      attributes.add(attribute(name, null, pii, tags));
    }

    Dataset build() {
      Observed.Table live = new Observed.Table(
          place,
          "MANAGED",
          "DELTA",
          "etl",
          comment,
          "",
          new TreeMap<>(Map.of("note", comment)),
          List.of(),
          partitions,
          snapshots,
          changes);
      return new Dataset(
          place.toString(),
          place.object(),
          place,
          null,
          contract,
          live,
          contract == null ? null : "silver",
          contract == null ? null : "sales",
          null,
          attributes.stream().anyMatch(Attribute::pii),
          new TreeMap<>(),
          attributes,
          primaryKey,
          foreignKeys,
          usage,
          new DriftState(new Verification(VerifyScope.NOTHING, findings, null), Set.of()));
    }
  }
}
