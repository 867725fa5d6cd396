package dev.kiri.targets.probe;

import dev.kiri.executor.live.LiveObject;
import dev.kiri.executor.live.TargetException;
import dev.kiri.planner.Call;
import dev.kiri.planner.Change;
import dev.kiri.planner.Key;
import java.util.List;

/**
 * The mark that keeps projects off the table during a probe. It is written first and removed last.
 */
final class ProbeMark {
  private static final Change SETTING = Change.of(Key.MARK, null, ProbeValues.MARK);
  private static final Change REMOVAL = Change.of(Key.MARK, ProbeValues.MARK, null);

  private final AnnotationAccess access;

  /** Where marking takes several calls, the first can leave a claim that no read shows. */
  private boolean halfWritten;

  ProbeMark(AnnotationAccess access) {
    this.access = access;
  }

  Verdict write() {
    LiveObject table = access.readToWrite();
    if (table.state().mark() != null) {
      return Verdict.note("left by a probe that did not finish");
    }
    if (table.renderer().obstacleTo(SETTING).isPresent()) {
      return Verdict.skipped("the target cannot take it on this table");
    }
    List<Call> calls = AnnotationAccess.render(table, List.of(SETTING));
    for (Call call : calls) {
      try {
        access.target().send(call);
        halfWritten = true;
      } catch (TargetException failure) {
        halfWritten |= calls.size() > 1 && failure.reason() == TargetException.Reason.CONFLICT;
        throw failure;
      }
    }
    halfWritten = false;
    return ProbeValues.MARK.equals(access.read().state().mark())
        ? Verdict.ok("written and read back")
        : Verdict.failed("accepted, but read back differently");
  }

  void remove() {
    LiveObject table = access.read();
    if (ProbeValues.isAProjects(table.state()) || (table.state().mark() == null && !halfWritten)) {
      return;
    }
    access.write(table, List.of(REMOVAL));
    halfWritten = false;
    if (ProbeValues.MARK.equals(access.read().state().mark())) {
      throw TargetException.failed("the mark's removal was accepted, and did not take effect");
    }
  }
}
