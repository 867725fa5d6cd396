package dev.kiri.planner.waiver;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.waivers.Waiver;
import dev.kiri.contracts.waivers.WaiverFile;
import dev.kiri.planner.Finding;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The waivers that apply to one object or its columns. */
public final class ObjectWaivers {
  public static final ObjectWaivers NONE = new ObjectWaivers(
      WaiverSubject.undescribed(ObjectId.ROOT, null, false), List.of(), waiver -> {});

  private final WaiverSubject subject;
  private final List<Waivers.Entry> entries;
  private final Consumer<Waiver> onUse;

  ObjectWaivers(WaiverSubject subject, List<Waivers.Entry> entries, Consumer<Waiver> onUse) {
    this.subject = subject;
    this.entries = entries;
    this.onUse = onUse;
  }

  public boolean isEmpty() {
    return entries.isEmpty();
  }

  /** Whether one is about this finding, on whatever column. */
  public boolean has(String finding) {
    return entries.stream().anyMatch(entry -> entry.waiver().finding().equals(finding));
  }

  /**
   * Why a finding on a column or, given null, on the object is waived; empty if it is not. Each
   * waiver that covers it counts as used.
   */
  public Optional<String> reasonFor(String finding, @Nullable String column) {
    if (entries.isEmpty() || finding.equals(WaiverFile.NEVER_WAIVED)) {
      return Optional.empty();
    }
    List<Waiver> covering = entries.stream()
        .filter(entry ->
            entry.waiver().finding().equals(finding) && entry.pattern().covers(subject, column))
        .map(Waivers.Entry::waiver)
        .toList();
    covering.forEach(onUse);
    return covering.stream().findFirst().map(Waiver::reason);
  }

  public Optional<String> reasonFor(Finding finding) {
    return reasonFor(finding.kind().label(), finding.column());
  }

  /** The finding, waived if it is covered. */
  public Finding applyTo(Finding finding) {
    return reasonFor(finding).map(finding::waivedFor).orElse(finding);
  }

  /** The object was not compared, so none of its waivers is known to be unused. */
  public void excuse() {
    entries.forEach(entry -> onUse.accept(entry.waiver()));
  }
}
