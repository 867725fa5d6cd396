package dev.kiri.cli.report;

import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.text.Printable;
import dev.kiri.graph.Flow;
import dev.kiri.graph.lineage.Lineage;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Walks for people: a tree or a Mermaid chart. */
public record LineageText(
    Lineage lineage, Flow.End start, Map<Lineage.Direction, List<Lineage.Hop>> walks) {
  /** Past this the tree stops indenting, so that a long chain stays of a readable width. */
  private static final int DEEPEST_INDENT = 40;

  public void writeTree(Writer out) throws IOException {
    out.write(Printable.line(label(start)) + "\n");
    for (Map.Entry<Lineage.Direction, List<Lineage.Hop>> walk : walks.entrySet()) {
      out.write(Names.fold(walk.getKey().name())
          + (walk.getValue().isEmpty() ? ": none known\n" : ":\n"));
      Map<Flow.End, List<Lineage.Hop>> children =
          walk.getValue().stream().collect(Collectors.groupingBy(Lineage.Hop::near));
      Deque<Lineage.Hop> open = new ArrayDeque<>(children.getOrDefault(start, List.of()));
      while (!open.isEmpty()) {
        Lineage.Hop hop = open.pop();
        out.write("  ".repeat(Math.min(hop.depth(), DEEPEST_INDENT))
            + (walk.getKey() == Lineage.Direction.UPSTREAM ? "<- " : "-> ")
            + Printable.line(label(hop.far())) + " (" + evidence(hop)
            + (hop.first() ? "" : "; shown elsewhere") + ")\n");
        List<Lineage.Hop> next =
            hop.first() ? children.getOrDefault(hop.far(), List.of()) : List.of();
        for (int index = next.size() - 1; index >= 0; index--) {
          open.push(next.get(index));
        }
      }
    }
  }

  /** An edge that no contract declares is dotted. */
  public void writeMermaid(Writer out) throws IOException {
    Map<Flow.End, String> ids = new LinkedHashMap<>(Map.of(start, "n0"));
    Set<String> edges = new LinkedHashSet<>();
    walks.forEach((direction, hops) -> hops.forEach(hop -> {
      ids.putIfAbsent(hop.far(), "n" + ids.size());
      boolean down = direction == Lineage.Direction.DOWNSTREAM;
      edges.add("  %s %s|\"%s\"| %s\n"
          .formatted(
              ids.get(down ? hop.near() : hop.far()),
              hop.flow().declared() ? "-->" : "-.->",
              hop.flow().evidence(),
              ids.get(down ? hop.far() : hop.near())));
    }));
    out.write("flowchart LR\n");
    for (Map.Entry<Flow.End, String> node : ids.entrySet()) {
      String text = Printable.line(label(node.getKey()))
          .codePoints()
          .mapToObj(point -> Character.isLetterOrDigit(point) || " ._,-[]".indexOf(point) >= 0
              ? Character.toString(point)
              : "#" + point + ";")
          .collect(joining());
      out.write("  %s[\"%s\"]\n".formatted(node.getValue(), text));
    }
    out.write(String.join("", edges));
  }

  static String evidence(Lineage.Hop hop) {
    return hop.flow().evidence()
        + (hop.near().column() != null && !hop.flow().joinsColumns() ? "; columns unknown" : "");
  }

  private String label(Flow.End end) {
    String marks = Stream.of(lineage.classificationOf(end), lineage.isPii(end) ? "PII" : null)
        .filter(Objects::nonNull)
        .collect(joining(", "));
    return end + (marks.isEmpty() ? "" : " [" + marks + "]");
  }
}
