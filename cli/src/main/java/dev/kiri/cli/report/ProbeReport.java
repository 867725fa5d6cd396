package dev.kiri.cli.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.cli.io.Palette;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.naming.Names;
import dev.kiri.targets.probe.ProbeResult;
import java.io.IOException;
import java.io.Writer;

/** What a probe found, for a bug report. Of the target it gives the type alone. */
public record ProbeReport(String version, TargetConfig.Type type, ProbeResult result) {
  public void writeText(Palette palette, Writer out) throws IOException {
    out.write(palette.bold("kiri %s, probing a target of type %s".formatted(version, type.label()))
        + "\n");
    int width =
        result.lines().stream().mapToInt(line -> line.name().length()).max().orElse(0);
    for (ProbeResult.Line line : result.lines()) {
      String status = switch (line.verdict().outcome()) {
        case OK -> palette.green("ok     ");
        case NOTE -> "note   ";
        case SKIPPED -> "skipped";
        case FAILED -> palette.red("failed ");
      };
      out.write("  %s  %s%s  %s\n"
          .formatted(
              status,
              line.name(),
              " ".repeat(width - line.name().length()),
              line.verdict().detail()));
    }
  }

  public JsonNode toJson() {
    ObjectNode json = JsonNodeFactory.instance
        .objectNode()
        .put("version", version)
        .put("type", type.label())
        .put("complete", result.complete());
    ArrayNode checks = json.putArray("checks");
    for (ProbeResult.Line line : result.lines()) {
      checks
          .addObject()
          .put("name", line.name())
          .put("status", Names.fold(line.verdict().outcome().name()))
          .put("detail", line.verdict().detail());
    }
    return json;
  }
}
