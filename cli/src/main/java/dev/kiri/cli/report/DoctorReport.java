package dev.kiri.cli.report;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.kiri.cli.io.Palette;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.text.Printable;
import dev.kiri.executor.live.Check;
import dev.kiri.planner.observed.Redaction;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;

/** What doctor found, by target. */
public final class DoctorReport {
  private DoctorReport() {}

  public static void writeText(Map<String, List<Check>> byTarget, Palette palette, Writer out)
      throws IOException {
    for (Map.Entry<String, List<Check>> target : byTarget.entrySet()) {
      out.write(palette.bold(Printable.line(target.getKey())) + "\n");
      for (Check check : target.getValue()) {
        String status = switch (check.status()) {
          case OK -> palette.green("ok     ");
          case NOTE -> "note   ";
          case LACKING -> palette.yellow("lacking");
          case BAD_CONFIG, NO_ACCESS -> palette.red("failed ");
        };
        out.write(
            "  %s  %-12s  %s\n".formatted(status, check.name(), Printable.line(detailOf(check))));
      }
      List<String> grants = target.getValue().stream()
          .flatMap(check -> check.grants().stream())
          .distinct()
          .toList();
      if (!grants.isEmpty()) {
        out.write("\n  Have an administrator run:\n"
            + grants.stream()
                .map(grant -> "    " + Printable.line(grant) + "\n")
                .collect(joining()));
      }
    }
  }

  public static JsonNode toJson(Map<String, List<Check>> byTarget) {
    ArrayNode targets = JsonNodeFactory.instance.arrayNode();
    byTarget.forEach((target, checks) -> {
      ArrayNode entries = targets.addObject().put("target", target).putArray("checks");
      for (Check check : checks) {
        check
            .grants()
            .forEach(entries
                .addObject()
                .put("name", check.name())
                .put("status", Names.fold(check.status().name()))
                .put("detail", detailOf(check))
                .putArray("grants")::add);
      }
    });
    return targets;
  }

  /** It can quote the server. */
  private static String detailOf(Check check) {
    return Redaction.text(check.detail());
  }
}
