package dev.kiri.cli.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.planner.Finding;
import dev.kiri.planner.ObjectPlan;
import dev.kiri.planner.PlanCounts;
import java.io.IOException;
import java.io.Writer;
import java.util.Objects;

/** Findings for programs. */
public final class DriftJson {
  private DriftJson() {}

  public static void write(String target, Iterable<ObjectPlan> plans, PlanCounts counts, Writer out)
      throws IOException {
    Json.write(out, json -> {
      json.writeStartObject();
      json.writeStringField("target", target);
      json.writeObjectFieldStart("summary");
      for (Finding.Kind kind : Finding.Kind.values()) {
        json.writeNumberField(kind.label(), counts.count(kind));
      }
      json.writeEndObject();
      json.writeArrayFieldStart("findings");
      for (ObjectPlan plan : plans) {
        for (Finding finding : plan.findings()) {
          json.writeTree(toJson(plan, finding));
        }
      }
      json.writeEndArray();
      json.writeEndObject();
    });
  }

  private static ObjectNode toJson(ObjectPlan plan, Finding finding) {
    return Json.object()
        .put("kind", finding.kind().label())
        .put("target_urn", plan.id().toString())
        .put("object_kind", plan.id().kind().label())
        .putPOJO("parts", plan.id().parts())
        .put("source_urn", plan.sourceUrnOf(finding.column()))
        .put("column", finding.column())
        .put("field", finding.field())
        .put("expected", finding.expected())
        .put("actual", finding.actual())
        .put("owner", plan.owner())
        .put("source", Objects.toString(finding.source(), null))
        .put("reason", finding.reason());
  }
}
