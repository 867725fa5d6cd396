package dev.kiri.sandbox.sequences;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.sandbox.fixture.JsonText;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A plan or a receipt.
 *
 * @param interim what its calls take away until a later call
 */
record Records(String text, List<RecordedChange> changes, List<RecordedChange> interim) {
  static final Records NONE = parse("");

  static Records parse(String text) {
    List<JsonNode> calls = text.lines().map(JsonText::parse).toList();
    return new Records(text, listed(calls, "changes"), listed(calls, "interim"));
  }

  private static List<RecordedChange> listed(List<JsonNode> calls, String field) {
    return calls.stream()
        .flatMap(
            call -> call.path(field).valueStream().map(change -> RecordedChange.of(call, change)))
        .toList();
  }

  /** Without the calls that were never sent. */
  Records sent() {
    Predicate<RecordedChange> sent = change -> !change.status().equals("skipped");
    return new Records(
        text,
        changes.stream().filter(sent).toList(),
        interim.stream().filter(sent).toList());
  }

  List<Slot> slots() {
    return changes.stream().map(RecordedChange::slot).distinct().toList();
  }

  /** In the order sent. A ledger can change twice in one run. */
  List<RecordedChange> of(Slot slot) {
    return changes.stream().filter(change -> change.slot().equals(slot)).toList();
  }

  @Nullable
  String firstBefore(Slot slot) {
    return of(slot).get(0).before();
  }

  @Nullable
  String lastAfter(Slot slot) {
    List<RecordedChange> ofSlot = of(slot);
    return ofSlot.get(ofSlot.size() - 1).after();
  }

  /** Whether a run of these calls can leave the value there, at its end or when it is cut. */
  boolean canLeave(Slot slot, @Nullable String value) {
    return of(slot).stream().anyMatch(change -> Objects.equals(change.after(), value))
        || (value == null && interrupts(slot));
  }

  boolean interrupts(Slot slot) {
    return interim.stream().anyMatch(change -> change.slot().equals(slot));
  }

  boolean flagsRisk(Slot slot) {
    return of(slot).stream().anyMatch(RecordedChange::risky);
  }
}
