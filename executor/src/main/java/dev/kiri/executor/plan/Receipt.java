package dev.kiri.executor.plan;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.work.Spool;
import dev.kiri.planner.RunOutcome;
import java.io.IOException;
import java.io.Writer;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;

/** What became of a plan's calls. */
public final class Receipt implements AutoCloseable {
  private final Spool<ObjectId, String> lines = new Spool<>(String.class);
  private final Map<ObjectReceipt.Status, Long> counts = new EnumMap<>(ObjectReceipt.Status.class);
  private final Map<String, ObjectId> errors = new TreeMap<>();
  private final PlanWriter writer;
  private RunOutcome outcome;

  Receipt(PlanWriter writer, RunOutcome planned) {
    this.writer = writer;
    this.outcome = planned;
  }

  void add(ObjectReceipt receipt, RunStamp stamp) {
    lines.put(receipt.id(), writer.linesOf(receipt, stamp));
    synchronized (this) {
      for (ObjectReceipt.Outcome call : receipt.outcomes()) {
        counts.merge(call.status(), 1L, Long::sum);
        outcome = outcome.and(
            call.status() == ObjectReceipt.Status.APPLIED ? RunOutcome.PASSED : RunOutcome.FAILED);
        if (call.error() != null) {
          errors.merge(call.error(), receipt.id(), BinaryOperator.minBy(Comparator.naturalOrder()));
        }
      }
    }
  }

  void finish(boolean reachable) {
    outcome = reachable ? outcome : RunOutcome.UNKNOWN;
  }

  public RunOutcome outcome() {
    return outcome;
  }

  public long count(ObjectReceipt.Status status) {
    return counts.getOrDefault(status, 0L);
  }

  /** Each error, and the first object by name that met it. */
  public Map<String, ObjectId> errors() {
    return errors;
  }

  /** As NDJSON. */
  public void writeTo(Writer out) throws IOException {
    PlanWriter.write(lines, out);
  }

  @Override
  public void close() {
    lines.close();
  }
}
