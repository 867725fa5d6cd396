package dev.kiri.planner.adopt;

import dev.kiri.contracts.Column;
import dev.kiri.contracts.LineageRef;
import dev.kiri.contracts.editing.ContractEdit;
import dev.kiri.contracts.naming.Reference;
import dev.kiri.planner.diff.DesiredState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds observed lineage to what a contract declares. It never removes any. */
public final class LineageUpdate {
  private LineageUpdate() {}

  /** One for the table and for each column that is listed or about to be, where it lacks some. */
  public static List<Proposal> proposals(
      DesiredState desired,
      List<LineageRef> flows,
      UnaryOperator<LineageRef> spelling,
      List<Proposal> others) {
    List<LineageRef> observed = flows.stream()
        .filter(flow -> !resolvesTo(desired, flow))
        .map(spelling)
        .filter(flow -> !spells(desired, flow))
        .distinct()
        .toList();
    List<Proposal> proposals = new ArrayList<>();
    add(null, "kiri.lineage.upstream", observed, proposals);
    Stream.concat(
            desired.asset().columns().stream().map(Column::name),
            others.stream()
                .filter(other -> other instanceof Proposal.Taken taken
                    && taken.edits().get(0) instanceof ContractEdit.AddColumn)
                .map(Proposal::column))
        .forEach(column -> add(column, "kiri.lineage.from_columns", observed, proposals));
    return proposals;
  }

  private static void add(
      @Nullable String column,
      String property,
      List<LineageRef> observed,
      List<Proposal> proposals) {
    List<String> missing = observed.stream()
        .filter(flow -> sameName(column, flow.column()))
        .map(LineageRef::text)
        .toList();
    if (!missing.isEmpty()) {
      proposals.add(new Proposal.Taken(
          column,
          "lineage",
          "added",
          List.of(new ContractEdit.ChangeList(column, property, missing, List.of()))));
    }
  }

  private static boolean spells(DesiredState desired, LineageRef flow) {
    return desired.asset().lineage().stream()
        .anyMatch(written -> written.text().equalsIgnoreCase(flow.text())
            && sameName(written.column(), flow.column()));
  }

  private static boolean resolvesTo(DesiredState desired, LineageRef flow) {
    Reference source = Reference.parse(flow.text());
    return Stream.ofNullable(desired.upstreams().get(source.name()))
        .flatMap(upstream -> upstream.edges().stream())
        .anyMatch(edge -> sameName(edge.column(), flow.column())
            && sameName(edge.upstreamColumn(), source.column()));
  }

  private static boolean sameName(@Nullable String one, @Nullable String other) {
    return one == null ? other == null : one.equalsIgnoreCase(other);
  }
}
