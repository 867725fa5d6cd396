package dev.kiri.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.Problem;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.text.Printable;
import dev.kiri.planner.Finding;
import dev.kiri.planner.ObjectPlan;
import dev.kiri.targets.http.Urls;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Findings and contract problems as SARIF 2.1, with paths from the repository's root, as code
 * scanning wants them.
 */
public final class Sarif {
  /** Code scanning refuses a file with more. */
  private static final int MOST_RESULTS = 25_000;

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

  static Location fromRoot(String prefix, Location at) {
    return new Location(
        Path.of(prefix).resolve(at.file()).normalize().toString().replace(File.separatorChar, '/'),
        at.line());
  }

  public static void write(DriftReport drift, Writer out) throws IOException {
    long total = 0;
    long errors = 0;
    for (ObjectPlan plan : drift.plans()) {
      for (Finding finding : plan.findings()) {
        total++;
        errors += drift.fails(finding) ? 1 : 0;
      }
    }
    Room room = new Room(errors);
    write(Stream.of(Finding.Kind.values()).map(Finding.Kind::label).toList(), total, out, json -> {
      for (ObjectPlan plan : drift.plans()) {
        for (Finding finding : plan.findings()) {
          if (room.take(drift.fails(finding))) {
            json.writeTree(result(drift, plan, finding));
          }
        }
      }
    });
  }

  public static void write(List<Problem> problems, String filePrefix, Writer out)
      throws IOException {
    Predicate<Problem> fails = problem -> problem.severity() == Problem.Severity.ERROR;
    Room room = new Room(problems.stream().filter(fails).count());
    write(List.of("contract"), problems.size(), out, json -> {
      for (Problem problem : problems) {
        if (room.take(fails.test(problem))) {
          json.writeTree(result(
              "contract",
              Names.fold(problem.severity().name()),
              problem.cause() + ". Fix: " + problem.fix(),
              fromRoot(filePrefix, problem.at())));
        }
      }
    });
  }

  private static void write(List<String> rules, long total, Writer out, Json.Content results)
      throws IOException {
    ObjectNode tool = Json.object();
    ArrayNode descriptors = tool.putObject("driver").put("name", "kiri").putArray("rules");
    rules.forEach(rule -> descriptors
        .addObject()
        .put("id", rule)
        .putObject("shortDescription")
        .put(
            "text",
            rule.equals("contract") ? "Problem in a contract" : "Catalog finding: " + rule));
    Json.write(out, json -> {
      json.writeStartObject();
      json.writeStringField("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
      json.writeStringField("version", "2.1.0");
      json.writeArrayFieldStart("runs");
      json.writeStartObject();
      json.writeObjectField("tool", tool);
      if (total > MOST_RESULTS) {
        json.writeObjectField("invocations", List.of(noticeOfCut(total)));
      }
      json.writeArrayFieldStart("results");
      results.writeTo(json);
      json.writeEndArray();
      json.writeEndObject();
      json.writeEndArray();
      json.writeEndObject();
    });
  }

  private static ObjectNode noticeOfCut(long total) {
    ObjectNode invocation = Json.object().put("executionSuccessful", true);
    invocation
        .putArray("toolExecutionNotifications")
        .addObject()
        .put("level", "warning")
        .putObject("message")
        .put(
            "text",
            "Only %s of %s results are here, errors before others. --format json has them all."
                .formatted(MOST_RESULTS, total));
    return invocation;
  }

  private static ObjectNode result(DriftReport drift, ObjectPlan plan, Finding finding) {
    String subject = DriftReport.subjectOf(plan, finding);
    ObjectNode result = result(
        finding.kind().label(),
        drift.fails(finding) ? "error" : "note",
        subject + ": " + ChangeText.detail(finding),
        drift.locate(finding));
    String identity = drift.target() + " " + subject;
    result
        .putObject("partialFingerprints")
        .put("kiriSubject/v1", identity)
        // Code scanning reads only this key. Left to itself, it would hash the contract's line,
        // which many findings share.
        .put(
            "primaryLocationLineHash",
            UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)).toString());
    result.putObject("properties").put("owner", plan.owner()).put("target", drift.target());
    return result;
  }

  private static ObjectNode result(String rule, String level, String message, Location at) {
    ObjectNode result = Json.object().put("ruleId", rule).put("level", level);
    // In a SARIF message, brackets make links and braces make placeholders.
    result
        .putObject("message")
        .put(
            "text",
            Printable.line(message)
                .replaceAll("[\\\\\\[\\]]", "\\\\$0")
                .replaceAll("[{}]", "$0$0"));
    ObjectNode place = result.putArray("locations").addObject().putObject("physicalLocation");
    place
        .putObject("artifactLocation")
        .put("uri", Stream.of(at.file().split("/")).map(Urls::encode).collect(joining("/")));
    place.putObject("region").put("startLine", Math.max(1, at.line()));
    return result;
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
