package dev.kiri.cli.report;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.Problem;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.text.Printable;
import dev.kiri.executor.http.Urls;
import dev.kiri.planner.Finding;
import dev.kiri.planner.TablePlan;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Findings and contract problems as SARIF 2.1, with paths from the repository's root, as code
 * scanning wants them.
 */
public final class Sarif {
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

  public static void write(Drift drift, Writer out) throws IOException {
    write(Stream.of(Finding.Kind.values()).map(Finding.Kind::label).toList(), out, json -> {
      for (TablePlan plan : drift.plans()) {
        for (Finding finding : plan.findings()) {
          String subject = Drift.subjectOf(plan, finding);
          ObjectNode result = result(
              finding.kind().label(),
              drift.fails(finding) ? "error" : "note",
              subject + ": " + Phrases.detail(finding),
              drift.locate(finding));
          result
              .putObject("partialFingerprints")
              .put("kiriSubject/v1", drift.target() + " " + subject);
          result.putObject("properties").put("owner", plan.owner()).put("target", drift.target());
          json.writeTree(result);
        }
      }
    });
  }

  public static void write(List<Problem> problems, String filePrefix, Writer out)
      throws IOException {
    write(List.of("contract"), out, json -> {
      for (Problem problem : problems) {
        json.writeTree(result(
            "contract",
            Names.fold(problem.severity().name()),
            problem.cause() + ". Fix: " + problem.fix(),
            fromRoot(filePrefix, problem.at())));
      }
    });
  }

  private static void write(List<String> rules, Writer out, Json.Content results)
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
      json.writeArrayFieldStart("results");
      results.writeTo(json);
      json.writeEndArray();
      json.writeEndObject();
      json.writeEndArray();
      json.writeEndObject();
    });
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
}
