package dev.kiri.graph.classify;

import static java.util.Objects.requireNonNull;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Column;
import dev.kiri.contracts.Pii;
import dev.kiri.contracts.editing.AssetEdit;
import dev.kiri.graph.Attribute;
import dev.kiri.graph.Dataset;
import dev.kiri.graph.Flow;
import dev.kiri.graph.lineage.Lineage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Proposes a PII mark for each column that seems to need one, and that nobody has ruled on. */
public final class PiiProposals {

  /**
   * What was found, by table and then in column order.
   *
   * @param overruled the columns with evidence that a denial or a review state keeps unmarked
   */
  public record Result(List<PiiProposal> proposals, List<Flow.End> overruled) {

    /** Only the tables and columns named; all if there is none. */
    public Result within(List<Flow.End> named) {
      Predicate<Flow.End> wanted = column -> named.isEmpty()
          || named.contains(column)
          || named.contains(new Flow.End(column.dataset(), null));
      return new Result(
          proposals.stream().filter(proposal -> wanted.test(proposal.subject())).toList(),
          overruled.stream().filter(wanted).toList());
    }

    /** One for each column of a table that has a contract. */
    public List<AssetEdit> edits() {
      return proposals.stream()
          .collect(Collectors.groupingBy(
              proposal -> proposal.table().id(), TreeMap::new, Collectors.toList()))
          .values()
          .stream()
          .flatMap(Result::editsOf)
          .toList();
    }

    /** A contract that listed no columns must now list all, or verify would report the others. */
    private static Stream<AssetEdit> editsOf(List<PiiProposal> ofTable) {
      Dataset table = ofTable.get(0).table();
      Asset contract = table.contract();
      if (contract == null || !contract.columns().isEmpty()) {
        return ofTable.stream().flatMap(proposal -> proposal.toEdit().stream());
      }
      return table.attributes().stream()
          .filter(column -> column.parent() == null)
          .map(column -> ofTable.stream()
              .filter(proposal -> proposal.column().name().equals(column.name()))
              .findFirst()
              .flatMap(PiiProposal::toEdit)
              .orElseGet(
                  () -> new AssetEdit(contract.header(), PiiProposal.listing(column, null))));
    }
  }

  private final Lineage lineage;
  private final ColumnEvidence columnEvidence;
  private final Map<Flow.End, List<ProposalEvidence>> ownEvidence = new HashMap<>();
  private final Set<Flow.End> ruledOut = new HashSet<>();

  /** The columns that are PII or seem to be, each with its categories. */
  private final Map<Flow.End, SortedSet<String>> carriers = new HashMap<>();

  /** For each column, the carriers that feed it. */
  private final Map<Flow.End, SortedSet<Flow.End>> feeders = new HashMap<>();

  private PiiProposals(Lineage lineage) {
    this.lineage = lineage;
    this.columnEvidence = new ColumnEvidence(lineage.estate().governance());
  }

  /** @param endsPath the columns into which lineage is known to bring no PII */
  public static Result find(Lineage lineage, Predicate<Flow.End> endsPath) {
    PiiProposals search = new PiiProposals(lineage);
    search.forEachColumn(search::examine);
    search.followLineage(endsPath);
    return search.result();
  }

  private void examine(Dataset table, Attribute column) {
    Flow.End end = new Flow.End(table.id(), column.name());
    List<ProposalEvidence> evidence = columnEvidence.of(table, column);
    if (!evidence.isEmpty()) {
      ownEvidence.put(end, evidence);
    }
    Pii stated = column.declared() == null ? null : column.declared().pii();
    if (isRuledOut(table, column)) {
      ruledOut.add(end);
    } else if (stated != null && !stated.categories().isEmpty()) {
      carriers.put(end, new TreeSet<>(stated.categories()));
    } else if (column.pii() || !evidence.isEmpty()) {
      carriers.put(
          end,
          evidence.stream()
              .flatMap(one -> one.categories().stream())
              .collect(Collectors.toCollection(TreeSet::new)));
    }
  }

  /**
   * A review that has begun is a person's to finish, and one that is over left the column unmarked.
   */
  private static boolean isRuledOut(Dataset table, Attribute column) {
    Column declared = column.declared();
    String review = declared == null || declared.reviewState() == null
        ? PiiProposal.UNREVIEWED
        : declared.reviewState().value();
    if (declared != null && declared.pii() != null) {
      return review.equals("rejected");
    }
    return !review.equals(PiiProposal.UNREVIEWED)
        || (declared != null && declared.piiDenied())
        || (table.contract() != null && table.contract().piiDenied());
  }

  /** A column with no category of its own takes those of all that feed it. */
  private void followLineage(Predicate<Flow.End> endsPath) {
    Map<Flow.End, List<Flow.End>> fed = lineage.estate().flows().stream()
        .filter(flow -> flow.joinsColumns() && !endsPath.test(flow.to()))
        .collect(Collectors.groupingBy(
            flow -> columnOf(flow.from()),
            Collectors.mapping(flow -> columnOf(flow.to()), Collectors.toList())));
    Set<Flow.End> categorised = carriers.entrySet().stream()
        .filter(entry -> !entry.getValue().isEmpty())
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
    Deque<Flow.End> open = new ArrayDeque<>(carriers.keySet());
    while (!open.isEmpty()) {
      Flow.End from = open.pop();
      for (Flow.End to : fed.getOrDefault(from, List.of())) {
        feeders.computeIfAbsent(to, unused -> new TreeSet<>()).add(from);
        if (ruledOut.contains(to) || categorised.contains(to)) {
          continue;
        }
        boolean isNew = !carriers.containsKey(to);
        if (carriers.computeIfAbsent(to, unused -> new TreeSet<>()).addAll(categoriesOf(from))
            || isNew) {
          open.add(to);
        }
      }
    }
  }

  private Result result() {
    Result result = new Result(new ArrayList<>(), new ArrayList<>());
    forEachColumn((table, column) -> {
      Flow.End end = new Flow.End(table.id(), column.name());
      List<ProposalEvidence> evidence = new ArrayList<>(ownEvidence.getOrDefault(end, List.of()));
      feeders
          .getOrDefault(end, Collections.emptySortedSet())
          .forEach(from -> evidence.add(new ProposalEvidence(
              ProposalEvidence.Kind.LINEAGE, from.toString(), categoriesOf(from))));
      if (evidence.isEmpty() || isMarked(table, column)) {
        return;
      }
      if (ruledOut.contains(end)) {
        result.overruled().add(end);
      } else {
        result.proposals().add(new PiiProposal(table, column, categoriesOf(end), evidence));
      }
    });
    return result;
  }

  /** A live tag is all the mark that a table without a contract can have. */
  private boolean isMarked(Dataset table, Attribute column) {
    return table.contract() == null
        ? columnEvidence.isTaggedAsPii(column)
        : column.declared() != null && column.declared().pii() != null;
  }

  private List<String> categoriesOf(Flow.End column) {
    return List.copyOf(carriers.getOrDefault(column, Collections.emptySortedSet()));
  }

  private Flow.End columnOf(Flow.End end) {
    return new Flow.End(
        end.dataset(), lineage.datasetOf(end).columnHolding(requireNonNull(end.column())));
  }

  private void forEachColumn(BiConsumer<Dataset, Attribute> action) {
    for (Dataset table : lineage.estate().datasets()) {
      table.attributes().stream()
          .filter(attribute -> attribute.parent() == null)
          .forEach(column -> action.accept(table, column));
    }
  }
}
