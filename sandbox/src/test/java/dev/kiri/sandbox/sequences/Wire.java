package dev.kiri.sandbox.sequences;

import dev.kiri.sandbox.behaviour.TargetUnderTest;
import dev.kiri.sandbox.fixture.ProjectFolder;
import dev.kiri.sandbox.sequences.Fault.Kind;
import java.nio.file.Files;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Watches one run's requests, and brings its {@link Fault} about. */
final class Wire implements Rig.Gate {
  static final String RUNS = ".kiri/runs";

  /** Writes that kiri sent, served or not. */
  int writes;

  /** The write-ahead receipt, as it was on disk before the first write. */
  Records intent = Records.NONE;

  /** The catalog as kiri's first write found it. */
  Snapshot before;

  /** The value that was edited under the run. */
  @Nullable
  Slot edited;

  boolean struck;

  private final Fault fault;
  private final ProjectFolder project;
  private final CatalogEdits edits;
  private int writesBeforeFault;
  private int readsSinceWrite;
  private volatile boolean editing;

  Wire(Fault fault, ProjectFolder project, CatalogEdits edits, Snapshot before) {
    this.fault = fault;
    this.project = project;
    this.edits = edits;
    this.before = before;
    this.writesBeforeFault = fault.percent() < 0 ? 0 : Integer.MAX_VALUE;
  }

  @Override
  public OptionalInt admit(boolean isWrite) {
    // An edit's own requests pass this way too, while kiri's waits.
    return editing ? OptionalInt.empty() : admitKiris(isWrite);
  }

  private synchronized OptionalInt admitKiris(boolean isWrite) {
    if (writes == 0 && intent.text().isEmpty() && Files.exists(project.path(RUNS))) {
      intent = Records.parse(String.join("", project.filesUnder(RUNS)));
      writesBeforeFault = Math.min(writesBeforeFault, placeFault());
      readsSinceWrite = 0;
      if (fault.kind() == Kind.EDIT_AFTER_PLANNING) {
        edit(intent.slots(), true);
      }
    }
    if (writes == 0 && isWrite && fault.kind() == Kind.EDIT_BEFORE_WRITE) {
      // Only the open-source server has a precondition for anything but the mark.
      edit(slotsOfFirstTable(), edits.rig().target == TargetUnderTest.UNITY);
    }
    boolean due = writes >= writesBeforeFault;
    readsSinceWrite = isWrite ? 0 : readsSinceWrite + 1;
    writes += isWrite ? 1 : 0;
    // kiri gives up at once on a refused token, so to the catalog that is a kill.
    return switch (fault.kind()) {
      case KILL -> strike(401, struck || (due && (isWrite || readsSinceWrite > fault.reads())));
      case REJECT_ONE -> strike(409, due && isWrite && !struck);
      case REJECT_ALL -> strike(409, due && isWrite);
      default -> OptionalInt.empty();
    };
  }

  /** The gap that a deleted edge leaves is narrow, so most faults that can aim for it. */
  private int placeFault() {
    List<String> calls = intent.text().lines().toList();
    int[] deletes = IntStream.range(0, calls.size())
        .filter(index -> calls.get(index).contains("\"interim\""))
        .toArray();
    int percent = Math.max(0, fault.percent());
    return deletes.length > 0 && percent % 4 > 0
        ? deletes[deletes.length * percent / 100] + 1
        : calls.size() * percent / 100;
  }

  private OptionalInt strike(int status, boolean now) {
    struck |= now;
    return now ? OptionalInt.of(status) : OptionalInt.empty();
  }

  private List<Slot> slotsOfFirstTable() {
    List<Slot> slots = intent.slots();
    return slots.stream()
        .filter(slot -> slot.table().equals(slots.get(0).table()))
        .toList();
  }

  /** Takes a mark, or changes a value, that the run is about to write. */
  private void edit(List<Slot> planned, boolean values) {
    List<Slot> choices = planned.stream()
        .filter(slot -> slot.is(Slot.MARK)
            ? before.hasObjectOf(slot) && before.get(slot) == null
            : values && CatalogEdits.canEdit(slot, before))
        .toList();
    if (choices.isEmpty()) {
      return;
    }
    Slot slot = edits.dice().pick(choices);
    editing = true;
    if (slot.is(Slot.MARK)) {
      edits.markForRival(slot.table());
    } else {
      edits.edit(slot, before, intent.lastAfter(slot));
    }
    before = edits.rig().read();
    editing = false;
    edited = slot;
    struck = true;
  }
}
