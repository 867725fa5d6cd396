package dev.kiri.cli.report;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.planner.Finding;
import dev.kiri.planner.ObjectPlan;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What verify found, for programs. */
public record DriftJson(String target, Map<String, Long> summary, Stream<Entry> findings) {
  record Entry(
      Finding.Kind kind,
      String targetUrn,
      ObjectKind objectKind,
      List<String> parts,
      @Nullable String sourceUrn,
      @Nullable String column,
      @Nullable String field,
      @Nullable String expected,
      @Nullable String actual,
      @Nullable String owner,
      @Nullable Location source,
      @Nullable String reason,
      @JsonUnwrapped @Nullable TagEditJson lastEdit,
      @JsonUnwrapped @Nullable WaivedJson waived) {}

  public static DriftJson of(DriftReport drift) {
    Map<String, Long> summary = new LinkedHashMap<>();
    for (Finding.Kind kind : Finding.Kind.values()) {
      summary.put(kind.label(), drift.counts().count(kind));
    }
    if (drift.counts().waived() > 0) {
      summary.put("waived", drift.counts().waived());
    }
    return new DriftJson(
        drift.target(), summary, drift.items().map(item -> entry(item.plan(), item.finding())));
  }

  private static Entry entry(ObjectPlan plan, Finding finding) {
    return new Entry(
        finding.kind(),
        plan.id().toString(),
        plan.id().kind(),
        plan.id().parts(),
        plan.sourceUrnOf(finding.column()),
        finding.column(),
        finding.field(),
        finding.expected(),
        finding.actual(),
        plan.owner(),
        finding.source(),
        finding.reason(),
        TagEditJson.of(finding.lastEdit()),
        WaivedJson.of(finding.waiver()));
  }
}
