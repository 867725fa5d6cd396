package dev.kiri.executor.adopt;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.Suggestions;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.editing.AssetEdit;
import dev.kiri.contracts.editing.ContractEdit;
import dev.kiri.contracts.editing.EditOutcome;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.Urns;
import dev.kiri.executor.plan.DriftScan;
import dev.kiri.executor.scope.AssetStore;
import dev.kiri.executor.scope.Filter;
import dev.kiri.executor.scope.Selection;
import dev.kiri.executor.scope.TargetSession;
import dev.kiri.executor.work.Lazy;
import dev.kiri.planner.Finding;
import dev.kiri.planner.Key;
import dev.kiri.planner.RunOutcome;
import dev.kiri.planner.adopt.ContractHistory;
import dev.kiri.planner.adopt.ContractUpdate;
import dev.kiri.planner.adopt.LineageUpdate;
import dev.kiri.planner.adopt.Proposal;
import dev.kiri.planner.diff.DesiredState;
import dev.kiri.planner.diff.PlanOptions;
import dev.kiri.planner.live.Dialect;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.observed.Redaction;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings the contracts of described objects up to date with what was edited in the catalog. */
public final class AdoptUpdate {
  /**
   * One difference, and what became of it.
   *
   * @param subject the object or column, and which of its values
   * @param text what was done, or why nothing was
   * @param weakens whether it was left only because nobody accepted the risk
   */
  public record Remark(String subject, boolean taken, String text, boolean weakens) {
    Remark(String subject, boolean taken, String text) {
      this(subject, taken, text, false);
    }
  }

  /** @param objects how many were compared */
  public record Result(int objects, List<Remark> remarks, RunOutcome outcome) {}

  /** An object that differs, or could not be compared. */
  private record Compared(AssetHeader asset, String urn, List<Proposal> proposals) {}

  private final TargetSession session;
  private final AssetStore assets;
  private final WorkingTree tree;
  private final ContractUpdate.Wishes wishes;
  private final Supplier<HistoryReader> history;
  private final ObservedLineage lineage;
  private final Consumer<String> warnings;
  private final SortedMap<ObjectId, Compared> compared = new ConcurrentSkipListMap<>();
  private final Set<String> tagsSeen = ConcurrentHashMap.newKeySet();
  private volatile boolean someUnread;

  /** The history is opened only if something differs. */
  public AdoptUpdate(
      TargetSession session,
      AssetStore assets,
      WorkingTree tree,
      ContractUpdate.Wishes wishes,
      Supplier<FileHistory> files,
      Clock clock,
      Consumer<String> warnings) {
    this.session = session;
    this.assets = assets;
    this.tree = tree;
    this.wishes = wishes;
    this.warnings = warnings;
    this.history = new Lazy<>(
        () -> new HistoryReader(files.get(), session.scope(), session.target().dialect()))::get;
    this.lineage = new ObservedLineage(session, clock, warnings);
  }

  /** Changes no file if a read fails other than by being forbidden. */
  public Result run(AdoptScope scope) {
    Selection selection = session.select(assets, Filter.NONE);
    Set<ObjectId> described = selection.ids();
    Set<ObjectId> ids = narrow(described, scope);
    RunOutcome outcome = scope.lineage()
        ? lineage.read(ids.stream().map(ObjectId::catalog).distinct().toList())
        : RunOutcome.PASSED;
    DriftScan.run(session, assets, ids, (plan, live) -> {
      DesiredState desired = selection.desiredState(plan.id());
      List<Proposal> proposals = new ArrayList<>(propose(
          desired,
          plan.findings().stream().filter(finding -> !finding.isWaived()).toList(),
          live,
          described));
      plan.findings().stream()
          .filter(Finding::isWaived)
          .forEach(finding -> proposals.add(new Proposal.Left(
              finding.column(),
              requireNonNullElse(finding.field(), ""),
              new Proposal.Reason("it is waived: " + finding.waiver(), false))));
      if (!proposals.isEmpty()) {
        compared.put(plan.id(), new Compared(desired.asset().header(), desired.urn(), proposals));
      }
    });
    wishes.tags().stream()
        .filter(tag -> !tagsSeen.contains(tag))
        .sorted()
        .forEach(tag -> warnings.accept("no object that was read has the tag '%s'".formatted(tag)));
    Map<AssetEdit, EditOutcome> outcomes = edit();
    List<Remark> remarks = new ArrayList<>();
    for (Map.Entry<ObjectId, Compared> object : compared.entrySet()) {
      for (Proposal proposal : object.getValue().proposals()) {
        outcome = outcome.and(
            report(object.getKey(), object.getValue(), proposal, outcomes, remarks::add));
      }
    }
    return new Result(ids.size(), remarks, someUnread ? RunOutcome.UNKNOWN : outcome);
  }

  private static Set<ObjectId> narrow(Set<ObjectId> described, AdoptScope scope) {
    List<ObjectId> inCatalog = within(
        described, Stream.ofNullable(scope.catalog()).toList(), ObjectId::catalog, "catalog");
    List<ObjectId> inSchemas = within(inCatalog, scope.schemas(), ObjectId::schema, "schema");
    scope.requireEachTableAmong(inSchemas, "table that a contract describes");
    return inSchemas.stream().filter(scope::matchesTable).collect(Collectors.toSet());
  }

  private static List<ObjectId> within(
      Collection<ObjectId> ids, List<String> typed, Function<ObjectId, String> part, String what) {
    List<String> known = ids.stream().map(part).distinct().toList();
    for (String name : typed) {
      if (known.stream().noneMatch(name::equalsIgnoreCase)) {
        throw new UsageException("no contract describes anything in the %s '%s'%s"
            .formatted(what, name, Suggestions.hint(name, known)));
      }
    }
    return ids.stream()
        .filter(id -> typed.isEmpty() || typed.stream().anyMatch(part.apply(id)::equalsIgnoreCase))
        .toList();
  }

  private List<Proposal> propose(
      DesiredState desired,
      List<Finding> findings,
      @Nullable LiveState live,
      Set<ObjectId> described) {
    PlanOptions options = session.scope().options();
    Dialect dialect = session.target().dialect();
    Optional<Finding> unread = findings.stream()
        .filter(finding -> finding.kind() == Finding.Kind.UNREADABLE)
        .findFirst();
    if (unread.isPresent()) {
      return unreadable(requireNonNullElse(unread.get().reason(), ""));
    }
    if (live == null) {
      return findings.stream()
          .flatMap(finding -> leave(requireNonNullElse(finding.reason(), ""), false).stream())
          .toList();
    }
    String mark = live.mark();
    if (mark != null && !options.claims(mark)) {
      return leave("another project governs it: " + mark, true);
    }
    live.values().keySet().stream()
        .filter(Key::isTag)
        .map(Key::name)
        .filter(wishes.tags()::contains)
        .forEach(tagsSeen::add);
    live.properties().keySet().stream().filter(wishes.tags()::contains).forEach(tagsSeen::add);
    List<Proposal> proposals =
        new ArrayList<>(new ContractUpdate(desired, live, options, dialect, wishes)
            .proposals(findings, () -> historyOf(desired)));
    if (!proposals.isEmpty()
        && live.unreadTags() != null
        && options.aspects().contains(Aspect.TAGS)
        && dialect.takesTags(live.id().kind())) {
      return unreadable(live.unreadTags());
    }
    proposals.addAll(LineageUpdate.proposals(
        desired,
        lineage.into(live),
        flow -> session.scope().placer().unwrapped(flow, described::contains),
        proposals));
    return proposals;
  }

  private synchronized ContractHistory historyOf(DesiredState desired) {
    return history.get().of(desired);
  }

  private List<Proposal> unreadable(String reason) {
    someUnread = true;
    return leave("it cannot be read: " + reason, true);
  }

  private static List<Proposal> leave(String reason, boolean blocks) {
    return List.of(new Proposal.Left(null, "", new Proposal.Reason(reason, blocks)));
  }

  private Map<AssetEdit, EditOutcome> edit() {
    List<AssetEdit> edits = new ArrayList<>();
    compared
        .values()
        .forEach(object -> object.proposals().forEach(proposal -> {
          if (proposal instanceof Proposal.Taken taken) {
            edits.add(new AssetEdit(object.asset(), taken.edits()));
          }
        }));
    return tree.edit(edits).stream()
        .collect(Collectors.toMap(EditOutcome::edit, outcome -> outcome, (first, same) -> first));
  }

  private RunOutcome report(
      ObjectId id,
      Compared object,
      Proposal proposal,
      Map<AssetEdit, EditOutcome> outcomes,
      Consumer<Remark> remarks) {
    String subject = Redaction.text(
        (Urns.ofColumn(id.label(), proposal.column()) + " " + proposal.field()).strip());
    if (proposal instanceof Proposal.Left left) {
      remarks.accept(new Remark(subject, false, Redaction.text(left.reason().text())));
      return left.reason().blocks() ? RunOutcome.FAILED : RunOutcome.PASSED;
    }
    Proposal.Taken taken = (Proposal.Taken) proposal;
    EditOutcome outcome =
        requireNonNull(outcomes.get(new AssetEdit(object.asset(), taken.edits())));
    String reason = Redaction.text(requireNonNullElse(outcome.reason(), ""));
    return switch (outcome.status()) {
      case MADE -> {
        remarks.accept(new Remark(subject, true, taken.action() + danglingLineage(object, taken)));
        yield RunOutcome.PASSED;
      }
      case UNCHANGED -> {
        remarks.accept(
            new Remark(subject, false, "the contract inherits it, or says so in another spelling"));
        yield RunOutcome.PASSED;
      }
      case WEAKENS, REFUSED -> {
        remarks.accept(
            new Remark(subject, false, reason, outcome.status() == EditOutcome.Status.WEAKENS));
        yield RunOutcome.FAILED;
      }
    };
  }

  private String danglingLineage(Compared object, Proposal.Taken taken) {
    boolean dangles = taken.edits().get(0) instanceof ContractEdit.RemoveColumn dropped
        && assets.named(List.of(Names.fold(object.asset().name()))).stream()
            .filter(asset -> asset.urn().equals(object.urn()))
            .flatMap(asset -> assets.columnsFeeding(asset).stream())
            .anyMatch(dropped.column()::equalsIgnoreCase);
    return dangles
        ? "; other contracts' lineage still names it, and 'kiri catalog import' shows where"
        : "";
  }
}
