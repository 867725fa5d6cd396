package dev.kiri.sandbox.sequences;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * One change in a plan or a receipt.
 *
 * @param halfWritten whether it starts from an edge that a cut run left unlinked
 * @param status its call's in a receipt, and empty in a plan
 */
record RecordedChange(
    Slot slot,
    @Nullable String before,
    @Nullable String after,
    boolean halfWritten,
    boolean risky,
    boolean deferred,
    String status) {

  static RecordedChange of(JsonNode call, JsonNode change) {
    Slot slot = new Slot(
        withoutCatalog(call.required("target_urn").asText()),
        change.path("column").asText(""),
        change.required("field").asText());
    // A half-written edge leads nowhere, so it counts as none.
    boolean halfWritten = change.path("flaw").asText().contains("half written");
    return new RecordedChange(
        slot,
        halfWritten ? null : valueOf(slot, change.required("before")),
        valueOf(slot, change.required("after")),
        halfWritten,
        change.hasNonNull("risk"),
        call.path("deferred").asBoolean(),
        call.path("status").asText());
  }

  static String withoutCatalog(String threePartName) {
    return threePartName.substring(threePartName.indexOf('.') + 1);
  }

  /** An empty comment is none, and so is an external metadata object without edges. */
  private static @Nullable String valueOf(Slot slot, JsonNode value) {
    boolean none = slot.isLineage()
        ? slot.name().startsWith("kiri_")
        : slot.is(Slot.COMMENT) && value.asText().isEmpty();
    return none ? null : value.textValue();
  }

  @Override
  public String toString() {
    return "%s: %s -> %s".formatted(slot, before, after);
  }
}
