package dev.kiri.graph.check;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.Location;
import dev.kiri.contracts.config.AllowedReaders;
import dev.kiri.contracts.config.PiiMarks;
import dev.kiri.graph.Attribute;
import dev.kiri.graph.Dataset;
import dev.kiri.graph.Estate;
import dev.kiri.graph.Flow;
import dev.kiri.graph.lineage.Lineage;
import dev.kiri.planner.Key;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.waiver.Waivers;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the checks over one estate. */
public final class Checks {
  private final Estate estate;
  private final Lineage lineage;
  private final CheckWaivers waivers;
  private final Rule rule;

  private Checks(CheckWaivers waivers, Rule rule) {
    this.lineage = waivers.lineage();
    this.estate = lineage.estate();
    this.waivers = waivers;
    this.rule = rule;
  }

  /** @param mark the project's; null if it has no target */
  public static CheckResult run(
      Estate estate,
      Set<Rule> rules,
      Waivers waivers,
      AllowedReaders allowed,
      @Nullable String mark,
      Function<Rule, Optional<BlindSpot>> blindSpots) {
    Lineage lineage = new Lineage(estate);
    CheckWaivers asked = new CheckWaivers(waivers, lineage);
    // PII is still followed through another project's table, but its findings are that project's.
    Predicate<Dataset> ours = dataset -> {
      String theirs = dataset.tags().get(Key.MARK.name());
      return theirs == null || theirs.equals(mark);
    };
    Exposures exposures = new Exposures(
        asked,
        allowed,
        rules.contains(Rule.EXPOSED) ? estate.datasets().stream().filter(ours) : Stream.empty());
    CheckResult result =
        new CheckResult(new EnumMap<>(Rule.class), new EnumMap<>(Rule.class), exposures.owners());
    for (Rule rule : rules) {
      result.byRule().put(rule, new Checks(asked, rule).violations(exposures));
      Optional<BlindSpot> spot = blindSpots.apply(rule);
      if (rule == Rule.EXPOSED) {
        // Only a project that has asked for the gate must be able to see through it.
        spot = spot.map(BlindSpot::reason)
            .or(exposures::doubt)
            .map(reason -> new BlindSpot(reason, allowed.isSet()));
      }
      spot.ifPresent(found -> result.blindSpots().put(rule, found));
    }
    return result.only(violation -> ours.test(lineage.datasetOf(violation.subject())));
  }

  private List<Violation> violations(Exposures exposures) {
    Stream<Violation> found = switch (rule) {
      case PII_LEAK ->
        new PiiPaths(lineage, waivers)
            .toUnmarkedColumns().stream()
                .map(path -> fedBy(path, "receives PII from %s and is not marked as PII"));
      case CLASS_DROP ->
        estate.flows().stream()
            .filter(flow -> flow.joinsColumns() || !lineage.hasColumns(flow))
            .flatMap(this::classDrop);
      case UNDECLARED_LINEAGE ->
        undeclared().map(flow -> fedBy(List.of(flow), "is fed by %s, which no contract declares"));
      case UNOBSERVED_LINEAGE ->
        unobserved()
            .map(flow ->
                fedBy(List.of(flow), "is declared to be fed by %s, but no such flow was observed"));
      case DETECTED_PII ->
        estate.datasets().stream()
            .filter(dataset -> dataset.contract() != null)
            .flatMap(this::detections);
      case EXPOSED ->
        exposures.found().stream().map(one -> violation(one.subject(), one.message(), one.path()));
      case NO_CONTRACT ->
        estate.datasets().stream()
            .filter(dataset -> dataset.live() != null && dataset.contract() == null)
            .map(dataset ->
                violation(dataset, null, "has no contract; 'kiri catalog adopt' writes one"));
      case UNUSED_PII ->
        estate.datasets().stream()
            .filter(dataset ->
                dataset.pii() && dataset.usage() == null && wasRead(ObservationKind.USAGE, dataset))
            .map(dataset ->
                violation(dataset, null, "holds PII, and nobody read it in the period pulled"));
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
    String message = "is %s, but is fed by %s, which is %s"
        .formatted(requireNonNullElse(to, "unclassified"), flow.from(), from);
    return drops ? Stream.of(violation(flow.to(), message, List.of(flow))) : Stream.empty();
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
                dataset,
                column.name(),
                "carries the tag %s, but its contract does not call it PII".formatted(key))));
  }

  private boolean wasRead(ObservationKind source, Dataset dataset) {
    return dataset.live() != null && estate.hasRead(source, dataset);
  }

  /** A violation at the end of a path. The message's %s stands for where it starts. */
  private Violation fedBy(List<Flow> path, String message) {
    Flow.End subject = path.get(path.size() - 1).to();
    return violation(subject, message.replace("%s", path.get(0).from().toString()), path);
  }

  private Violation violation(Dataset dataset, @Nullable String column, String message) {
    return violation(new Flow.End(dataset.id(), column), message, List.of());
  }

  private Violation violation(Flow.End subject, String message, List<Flow> path) {
    Dataset dataset = lineage.datasetOf(subject);
    Location table = dataset.source();
    Location source = table == null
        ? null
        : lineage
            .attributeOf(subject)
            .map(Attribute::declared)
            .map(column -> table.atLine(column.line()))
            .orElse(table);
    return new Violation(
        rule,
        subject,
        message,
        path,
        dataset.owners(),
        source,
        waivers.reasonFor(rule, subject).orElse(null));
  }
}
