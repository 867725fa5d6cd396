package dev.kiri.cli.report;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import dev.kiri.catalog.Digests;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.Problem;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.text.Printable;
import dev.kiri.targets.http.Urls;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Findings and contract problems as SARIF 2.1, with paths from the repository's root, as code
 * scanning wants them.
 */
public final class Sarif {
  /** Code scanning refuses a file with more. */
  private static final int MOST_RESULTS = 25_000;

  /** SARIF spells its names as Java does. */
  @JsonNaming(PropertyNamingStrategies.LowerCamelCaseStrategy.class)
  private interface Part {}

  private record Log(@JsonProperty("$schema") String schema, String version, List<Run> runs) {}

  private record Run(
      Map<String, Driver> tool,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Execution> invocations,
      Stream<Result> results) {}

  private record Driver(String name, List<Descriptor> rules) {}

  private record Descriptor(String id, Message shortDescription) implements Part {}

  private record Execution(
      boolean executionSuccessful, List<Notification> toolExecutionNotifications) implements Part {}

  private record Notification(String level, Message message) {}

  private record Result(
      String ruleId,
      String level,
      Message message,
      List<Place> locations,
      @JsonUnwrapped @Nullable Identity identity)
      implements Part {}

  private record Identity(
      Fingerprints partialFingerprints,
      Properties properties,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Suppression> suppressions)
      implements Part {}

  private record Suppression(String kind, String status, String justification) {}

  /**
   * Code scanning reads only the hash. Left to itself, it would hash the contract's line, which
   * many findings share.
   */
  private record Fingerprints(
      @JsonProperty("kiriSubject/v1") String subject, String primaryLocationLineHash)
      implements Part {}

  private record Properties(@Nullable String owner, String target) {}

  private record Place(PhysicalLocation physicalLocation) implements Part {}

  private record PhysicalLocation(Map<String, String> artifactLocation, Map<String, Integer> region)
      implements Part {}

  private record Message(String text) {}

  private Sarif() {}

  /**
   * The path from the root of the Git repository that holds a folder to the folder; empty outside
   * one.
   */
  public static String prefixOf(Path project) {
    return Stream.iterate(project, Objects::nonNull, Path::getParent)
        .filter(folder -> Files.exists(folder.resolve(".git")))
        .findFirst()
        .map(root -> root.relativize(project).toString())
        .orElse("");
  }

  /** What no contract describes is put down to the project's own file. */
  static Location locate(String prefix, @Nullable Location source) {
    return fromRoot(prefix, requireNonNullElse(source, new Location(Project.FILE_NAME, 1)));
  }

  private static Location fromRoot(String prefix, Location at) {
    return new Location(
        Path.of(prefix).resolve(at.file()).normalize().toString().replace(File.separatorChar, '/'),
        at.line());
  }

  public static void write(CiReport report, Writer out) throws IOException {
    List<Descriptor> rules = report.rules().entrySet().stream()
        .map(rule -> new Descriptor(rule.getKey(), new Message(rule.getValue())))
        .toList();
    write(rules, report.entries(), CiReport.Entry::fails, entry -> result(report, entry), out);
  }

  public static void write(List<Problem> problems, String filePrefix, Writer out)
      throws IOException {
    write(
        List.of(new Descriptor("contract", new Message("Problem in a contract"))),
        problems::stream,
        problem -> problem.fails(false),
        problem -> result(
            "contract",
            Names.fold(problem.severity().name()),
            problem.cause() + ". Fix: " + problem.fix(),
            fromRoot(filePrefix, problem.at()),
            null),
        out);
  }

  private static <T> void write(
      List<Descriptor> rules,
      Supplier<Stream<T>> items,
      Predicate<T> fails,
      Function<T, Result> toResult,
      Writer out)
      throws IOException {
    LongSummaryStatistics errors =
        items.get().mapToLong(item -> fails.test(item) ? 1 : 0).summaryStatistics();
    Room room = new Room(errors.getSum());
    Message cut = new Message(
        "Only %s of %s results are here, errors before others. --format json has them all."
            .formatted(MOST_RESULTS, errors.getCount()));
    Run run = new Run(
        Map.of("driver", new Driver("kiri", rules)),
        errors.getCount() > MOST_RESULTS
            ? List.of(new Execution(true, List.of(new Notification("warning", cut))))
            : List.of(),
        items.get().filter(item -> room.take(fails.test(item))).map(toResult));
    Json.write(
        out, new Log("https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", List.of(run)));
  }

  private static Result result(CiReport report, CiReport.Entry entry) {
    String identity = report.target() + " " + entry.identity();
    return result(
        entry.rule(),
        entry.fails() ? "error" : "note",
        entry.subject() + ": " + entry.message(),
        entry.at(),
        new Identity(
            new Fingerprints(identity, Digests.uuid(identity)),
            new Properties(entry.owner(), report.target()),
            Stream.ofNullable(entry.waiver())
                .map(reason -> new Suppression("external", "accepted", reason))
                .toList()));
  }

  private static Result result(
      String rule, String level, String message, Location at, @Nullable Identity identity) {
    // In a SARIF message, brackets make links and braces make placeholders.
    String text =
        Printable.line(message).replaceAll("[\\\\\\[\\]]", "\\\\$0").replaceAll("[{}]", "$0$0");
    String uri = Stream.of(at.file().split("/")).map(Urls::encode).collect(joining("/"));
    Place place = new Place(
        new PhysicalLocation(Map.of("uri", uri), Map.of("startLine", Math.max(1, at.line()))));
    return new Result(rule, level, new Message(text), List.of(place), identity);
  }

  /** Shares out the places in a file, so that no error is left out for a lesser result. */
  private static final class Room {
    private long forErrors = MOST_RESULTS;
    private long forOthers;

    Room(long errors) {
      forOthers = MOST_RESULTS - errors;
    }

    boolean take(boolean error) {
      return (error ? forErrors-- : forOthers--) > 0;
    }
  }
}
