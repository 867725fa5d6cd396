package dev.kiri.executor.fake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.Reference;
import dev.kiri.contracts.waivers.Waiver;
import dev.kiri.executor.plan.Plan;
import dev.kiri.executor.plan.PlanFile;
import dev.kiri.executor.plan.Push;
import dev.kiri.executor.plan.Receipt;
import dev.kiri.executor.plan.RunStamp;
import dev.kiri.executor.scope.AssetStore;
import dev.kiri.executor.scope.Filter;
import dev.kiri.executor.scope.Subset;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.executor.scope.TargetSession;
import dev.kiri.executor.store.FakeStore;
import dev.kiri.planner.Key;
import dev.kiri.planner.RunOutcome;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.waiver.Waivers;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A project with two contracts, whose tables exist and hold nothing yet. */
public abstract class EngineScenario {
  protected static final String MARK = "shop@test";
  protected static final ObjectId CUSTOMER = table("customer");
  protected static final ObjectId ORDERS = table("orders");
  protected static final Key COMMENT = Key.comment(null);
  protected static final Key TIER = Key.tag(null, "tier");

  protected final FakeTarget target = new FakeTarget();
  protected final FakeStore store = new FakeStore();
  private final List<Waiver> waivers = new ArrayList<>();
  private final List<AutoCloseable> opened = new ArrayList<>();
  private Instant now = Instant.parse("2026-03-01T12:00:00Z");

  @TempDir
  protected Path root;

  @BeforeEach
  protected void openShop() {
    configure("test", "");
    for (ObjectId id : List.of(CUSTOMER, ORDERS)) {
      target.create(id, Map.of("id", "string"));
      describe(id.name(), "description: Declared., tags: ['tier=gold']");
    }
  }

  @AfterEach
  protected void closeShop() throws Exception {
    for (AutoCloseable resource : opened) {
      resource.close();
    }
  }

  protected static ObjectId table(String name) {
    return ObjectId.ofTable("main", "sales", name);
  }

  protected static Filter only(String reference) {
    return new Filter(Set.of(), List.of(Reference.parse(reference)), new Subset.Everything());
  }

  /** One worker keeps the calls in order. The host is never connected to. */
  protected void configure(String targetName, String moreKeys) {
    write("kiri.yml", """
        name: shop
        targets:
          %s:
            type: fake
            host: http://127.0.0.1
            catalog: main
            schema: sales
            concurrency: 1
            %s
        """.formatted(targetName, moreKeys));
  }

  protected TargetSession session(TargetScope.Purpose purpose, boolean prune) {
    Project project = project();
    return new TargetSession(
        TargetScope.of(project, project.target(null), purpose, true, prune, Set.of())
            .waiving(new Waivers(waivers, "2026-03-01")),
        target);
  }

  protected void waive(String finding, String object) {
    waivers.add(Waiver.of(finding, object, "Why"));
  }

  protected void liftWaivers() {
    waivers.clear();
  }

  protected Project project() {
    return Project.load(root, Map.of(), List.of(() -> "fake"));
  }

  protected AssetStore assets() {
    return new FakeAssets(project());
  }

  /** The keys are the table's, in YAML's flow style. */
  protected void describe(String name, String keys) {
    describe(name, "active", keys);
  }

  protected void describe(String name, String status, String keys) {
    write(
        "contracts/" + name + ".yaml",
        "{apiVersion: v3.1.0, kind: DataContract, status: %s, schema: [{name: %s, %s}]}"
            .formatted(status, name, keys));
  }

  protected void deleteContract(String name) {
    assertThat(root.resolve("contracts/" + name + ".yaml").toFile().delete()).isTrue();
  }

  protected Plan plan() {
    return plan(Filter.NONE, false, null);
  }

  protected Plan planPrune() {
    return plan(Filter.NONE, true, null);
  }

  protected Plan plan(Filter filter, boolean prune, PlanFile saved) {
    return closeLater(
        Push.plan(session(TargetScope.Purpose.WRITE, prune), assets(), filter, saved));
  }

  protected static final RunStamp STAMP = new RunStamp(null, Instant.EPOCH, null, false);

  /** Leaves the receipt in {@link #receiptFile()}, in place of any earlier one. */
  protected Receipt apply(Plan plan, boolean risksAccepted) {
    receiptFile().toFile().delete();
    return closeLater(plan.apply(risksAccepted, receiptFile(), () -> STAMP, calls -> {}));
  }

  /** Brings the catalog in step, as a test's starting point. */
  protected void push() {
    assertThat(apply(plan(), true).outcome()).isEqualTo(RunOutcome.PASSED);
    target.takeSent();
  }

  protected Path receiptFile() {
    return root.resolve("receipt.ndjson");
  }

  protected PlanFile save(Plan plan) throws IOException {
    StringWriter text = new StringWriter();
    plan.writeTo(text);
    write("plan.ndjson", text.toString());
    return closeLater(PlanFile.read(root.resolve("plan.ndjson"), "plan.ndjson"));
  }

  /** Each as "kind object". */
  protected static List<String> unresolved(Plan plan) {
    List<String> lines = new ArrayList<>();
    plan.objects()
        .forEach(object -> object
            .unresolved()
            .forEach(
                finding -> lines.add(finding.kind().label() + " " + object.id().name())));
    return lines;
  }

  /** A clock that stands an hour later than the one before. */
  protected Clock nextHour() {
    now = now.plus(Duration.ofHours(1));
    return Clock.fixed(now, ZoneOffset.UTC);
  }

  protected Instant now() {
    return now;
  }

  /** The names of the objects that the store holds something of this kind about. */
  protected List<String> stored(ObservationKind kind) {
    return store.known(null).stream()
        .filter(id -> id.source() == kind)
        .map(id -> id.place().name())
        .sorted()
        .toList();
  }

  protected <T extends AutoCloseable> T closeLater(T resource) {
    opened.add(resource);
    return resource;
  }

  protected void write(String file, String text) {
    try {
      Files.createDirectories(root.resolve(file).getParent());
      Files.writeString(root.resolve(file), text);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
