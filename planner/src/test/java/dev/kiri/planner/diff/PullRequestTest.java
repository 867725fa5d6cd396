package dev.kiri.planner.diff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.config.Governance;
import dev.kiri.planner.Change;
import dev.kiri.planner.Finding;
import dev.kiri.planner.Key;
import dev.kiri.planner.ObjectPlan;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class PullRequestTest {
  private static final String BASE =
      "description: Customers., properties: [{name: email, classification: restricted}]";
  private static final String WITH_PHONE =
      BASE.replace("}]", "}, {name: phone, description: Mobile., classification: internal}]");
  private static final Change EDIT = Change.of(Key.comment(null), "Customers.", "Legal hold");

  private final Bench bench = Bench.plain();
  private final FakeTable governed = bench.pushed(BASE, "email");

  @Test
  void driftIsListedApartAndDoesNotMakeThePlanStale() {
    String tagged = BASE + ", tags: [gold]";
    ObjectPlan plan = bench.pullRequest(bench, BASE, tagged, governed);
    ReviewedChanges reviewed = reviewed(plan);

    ObjectPlan later = bench.plan(tagged, reviewed, governed.after(List.of(EDIT)));

    assertThat(Bench.lines(later.changes())).containsExactly("tag:kiri_managed=gold", "tag:gold=");
    assertThat(reviewed.unreviewedIn(later)).isEmpty();
    assertThat(later.remainder().drift()).extracting(Finding::actual).containsExactly("Legal hold");
  }

  @Test
  void aDescriptionOverwritesWhatTheBaseDidNotDeclare() {
    String reworded = BASE.replace("Customers.", "Buyers.");

    assertThat(Bench.lines(bench.pullRequest(bench, BASE, reworded, governed).changes()))
        .containsExactly("comment=Buyers.");
    assertThat(Bench.lines(bench
            .pullRequest(bench, BASE, reworded, governed.after(List.of(EDIT)))
            .changes()))
        .containsExactly("comment=Buyers. overwrites");
  }

  @Test
  void reorderingTheClassesHidesNoLoweredOne() {
    Bench reordered = bench.with(
        new Governance(new TreeMap<>(), List.of("restricted", "public"), true, new TreeMap<>()));

    assertThat(Bench.lines(reordered
            .pullRequest(bench, BASE, BASE.replace("restricted", "public"), governed)
            .changes()))
        .containsExactly(
            "tag:kiri_classification=public loosens",
            "email tag:kiri_classification=public loosens");
  }

  @Test
  void aDescriptionThatIsNoLongerDeclaredIsSaidToStay() {
    ObjectPlan plan =
        bench.pullRequest(bench, BASE, BASE.replace("description: Customers., ", ""), governed);

    assertThat(plan.changes()).isEmpty();
    assertThat(plan.remainder().kept()).extracting(Change::before).containsExactly("Customers.");
  }

  @Test
  void aNewColumnIsDeferredUntilItIsBuilt() {
    ObjectPlan plan = bench.pullRequest(bench, BASE, WITH_PHONE, governed);
    ReviewedChanges reviewed = reviewed(plan);
    FakeTable built = FakeTable.of(List.of("email", "phone"), governed.state().values());

    assertThat(plan.unresolved())
        .extracting(Finding::kind, Finding::blocks)
        .containsExactly(tuple(Finding.Kind.PENDING, false));
    assertThat(bench.plan(WITH_PHONE, reviewed, governed).remainder().deferred())
        .isEqualTo(plan.remainder().deferred());
    ObjectPlan made = bench.plan(WITH_PHONE, reviewed, built);
    assertThat(Bench.lines(made.changes()))
        .containsExactly("phone tag:kiri_classification=internal", "phone comment=Mobile.");
    assertThat(reviewed.unreviewedIn(made)).isEmpty();
  }

  @Test
  void aDeferredChangeDoesNotCoverTheLossOfWhatTheColumnCameWith() {
    ReviewedChanges reviewed = reviewed(bench.pullRequest(bench, BASE, WITH_PHONE, governed));
    FakeTable built = FakeTable.of(List.of("email", "phone"), governed.state().values())
        .after(List.of(
            Change.of(Key.comment("phone"), null, "Theirs."),
            Change.of(Key.tag("phone", "kiri_classification"), null, "restricted")));

    assertThat(reviewed.unreviewedIn(bench.plan(WITH_PHONE, reviewed, built))).hasSize(2);
  }

  @Test
  void aColumnThatTheBaseAlreadyLackedBlocksOnlyAChangeToIt() {
    assertThat(bench
            .pullRequest(bench, WITH_PHONE, WITH_PHONE + ", tags: [gold]", governed)
            .unresolved())
        .isEmpty();
    assertThat(bench
            .pullRequest(bench, WITH_PHONE, WITH_PHONE.replace("Mobile", "Cell"), governed)
            .unresolved())
        .extracting(Finding::column, Finding::blocks)
        .containsExactly(tuple("phone", true));
  }

  @Test
  void aChangeThatHasGainedARiskIsNotTheReviewedOne() {
    Bench tagsOnly = bench.managing(Aspect.TAGS);
    FakeTable bare = FakeTable.of(List.of("email"), Map.of());
    ReviewedChanges reviewed = reviewed(tagsOnly.plan(BASE, bare));

    ObjectPlan later = tagsOnly.plan(
        BASE, reviewed, bare.after(List.of(Change.of(Key.comment(null), null, "Legal hold"))));

    assertThat(Bench.lines(reviewed.unreviewedIn(later)))
        .containsExactly("tag:kiri_project=acme@prod overwrites");
  }

  @Test
  void aDeferredOwnerReplacesTheCreatorAndNobodyAfterThat() {
    String owned = "customProperties: [{property: kiri.principal, value: sales}]";
    ReviewedChanges reviewed = new ReviewedChanges(
        List.of(),
        List.of(
            Change.of(Key.MARK, null, Bench.MARK),
            Change.of(Key.tag(null, "kiri_contract"), null, "c"),
            Change.of(Key.OWNER, null, "sales")),
        List.of(),
        true);
    FakeTable built = FakeTable.of(List.of(), Map.of(Key.OWNER, "pipeline"));
    ObjectPlan first = bench.plan(owned, reviewed, built);
    FakeTable handedOn =
        built.after(first.changes()).after(List.of(Change.of(Key.OWNER, "sales", "security")));

    assertThat(reviewed.unreviewedIn(first)).isEmpty();
    assertThat(Bench.lines(reviewed.unreviewedIn(bench.plan(owned, reviewed, handedOn))))
        .containsExactly("owner=sales transfers");
  }

  @Test
  void aReviewedDisplacementIsNotBlockedNorTakenBack() {
    Bench narrow = bench.withRoomOnColumns(2);
    String base = "classification: internal, properties: [{name: a}, {name: z, tags: []}]";
    String now = base.replace("tags: []", "customProperties: [{property: pii, value: true}]");
    FakeTable full = narrow.pushed(base, "a", "z");
    ReviewedChanges reviewed = reviewed(narrow.pullRequest(narrow, base, now, full));

    ObjectPlan applied = narrow.plan(now, reviewed, full);
    ObjectPlan again = narrow.plan(now, reviewed, full.after(applied.changes()));

    assertThat(Bench.lines(applied.changes()))
        .containsSubsequence("a tag:kiri_classification=null loosens", "z tag:kiri_is_pii=true");
    assertThat(applied.unresolved()).isEmpty();
    assertThat(again.changes()).isEmpty();
    assertThat(again.unresolved()).isEmpty();
  }

  private static ReviewedChanges reviewed(ObjectPlan plan) {
    return new ReviewedChanges(
        plan.changes(), plan.remainder().deferred(), List.of(), plan.partial());
  }
}
