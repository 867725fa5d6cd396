package dev.kiri.graph.check;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.Location;
import dev.kiri.contracts.config.PiiMarks;
import dev.kiri.graph.Attribute;
import dev.kiri.graph.Dataset;
import dev.kiri.graph.Estate;
import dev.kiri.graph.Flow;
import dev.kiri.graph.lineage.Lineage;
import dev.kiri.planner.observed.ObservationKind;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the checks over one estate. */
public final class Checks {

  private final Estate estate;
  private final Lineage lineage;

  public Checks(Estate estate) {
    this.estate = estate;
    this.lineage = new Lineage(estate);
  }

  public CheckResult run(Set<Rule> rules, Function<Rule, Optional<BlindSpot>> blindSpots) {
    CheckResult result = new CheckResult(new EnumMap<>(Rule.class), new EnumMap<>(Rule.class));
    for (Rule rule : rules) {
      result.byRule().put(rule, run(rule));
      blindSpots.apply(rule).ifPresent(spot -> result.blindSpots().put(rule, spot));
    }
    return result;
  }

  private List<Violation> run(Rule rule) {
    Stream<Violation> found = switch (rule) {
      case PII_LEAK ->
        new PiiPaths(lineage)
            .toUnmarkedColumns().stream()
                .map(path -> violation(
                    rule,
                    path.get(path.size() - 1).to(),
                    "receives PII from %s and is not marked as PII"
                        .formatted(path.get(0).from()),
                    path));
      case CLASS_DROP ->
        estate.flows().stream()
            .filter(flow -> flow.joinsColumns() || !lineage.hasColumns(flow))
            .flatMap(this::classDrop);
      case UNDECLARED_LINEAGE ->
        undeclared()
            .map(flow -> violation(
                rule,
                flow.to(),
                "is fed by %s, which no contract declares".formatted(flow.from()),
                List.of(flow)));
      case UNOBSERVED_LINEAGE ->
        unobserved()
            .map(flow -> violation(
                rule,
                flow.to(),
                "is declared to be fed by %s, but no such flow was observed".formatted(flow.from()),
                List.of(flow)));
      case DETECTED_PII ->
        estate.datasets().stream()
            .filter(dataset -> dataset.contract() != null)
            .flatMap(this::detections);
      case NO_CONTRACT ->
        estate.datasets().stream()
            .filter(dataset -> dataset.live() != null && dataset.contract() == null)
            .map(dataset -> violation(
                rule,
                new Flow.End(dataset.id(), null),
                "has no contract; 'kiri catalog adopt' writes one",
                List.of()));
      case UNUSED_PII ->
        estate.datasets().stream()
            .filter(dataset ->
                dataset.pii() && dataset.usage() == null && wasRead(ObservationKind.USAGE, dataset))
            .map(dataset -> violation(
                rule,
                new Flow.End(dataset.id(), null),
                "holds PII, and nobody read it in the period pulled",
                List.of()));
    };
    return found.sorted(Comparator.comparing(Violation::subject)).toList();
  }

  /**
   * Having no class counts as the lowest. With no contract, a table's tag covers its untagged
   * columns.
   */
  private Stream<Violation> classDrop(Flow flow) {
    String from = lineage.classificationOf(flow.from());
    String own = lineage.classificationOf(flow.to());
    String to = own == null && lineage.datasetOf(flow.to()).contract() == null
        ? lineage.datasetOf(flow.to()).classification()
        : own;
    boolean drops = from != null
        && lineage.isKnown(flow.to())
        && estate.governance().rank(from)
            > (to == null ? 0 : estate.governance().rank(to));
    return drops
        ? Stream.of(violation(
            Rule.CLASS_DROP,
            flow.to(),
            "is %s, but is fed by %s, which is %s"
                .formatted(requireNonNullElse(to, "unclassified"), flow.from(), from),
            List.of(flow)))
        : Stream.empty();
  }

  /** Only a column whose contract names some of its sources is expected to name all. */
  private Stream<Flow> undeclared() {
    Set<Flow.End> mapped =
        estate.flows().stream().filter(Flow::declared).map(Flow::to).collect(Collectors.toSet());
    return estate.flows().stream()
        .filter(flow -> !flow.declared() && (!flow.joinsColumns() || mapped.contains(flow.to())));
  }

  /** Columns are compared only between assets where the catalog traced some. */
  private Stream<Flow> unobserved() {
    Set<List<String>> traced = estate.flows().stream()
        .filter(flow -> flow.joinsColumns() && flow.observed())
        .map(Flow::datasets)
        .collect(Collectors.toSet());
    return estate.flows().stream()
        .filter(
            flow -> !flow.observed() && (!flow.joinsColumns() || traced.contains(flow.datasets())))
        .filter(flow -> lineage.datasetOf(flow.from()).table() != null
            && wasRead(ObservationKind.LINEAGE, lineage.datasetOf(flow.to())));
  }

  private Stream<Violation> detections(Dataset dataset) {
    return dataset.attributes().stream()
        .filter(column -> column.declared() == null || column.declared().pii() == null)
        .flatMap(column -> column.tags().keySet().stream()
            .filter(PiiMarks::isDetection)
            .map(key -> violation(
                Rule.DETECTED_PII,
                new Flow.End(dataset.id(), column.name()),
                "carries the tag %s, but its contract does not call it PII".formatted(key),
                List.of())));
  }

  private boolean wasRead(ObservationKind source, Dataset dataset) {
    return dataset.live() != null && estate.hasRead(source, dataset);
  }

  private Violation violation(Rule rule, Flow.End subject, String message, List<Flow> path) {
    Dataset dataset = lineage.datasetOf(subject);
    Location table = dataset.source();
    Location source = table == null
        ? null
        : lineage
            .attributeOf(subject)
            .map(Attribute::declared)
            .map(column -> table.atLine(column.line()))
            .orElse(table);
    return new Violation(rule, subject, message, path, dataset.owners(), source);
  }
}
