package dev.kiri.cli.report;

import dev.kiri.planner.ObjectPlan;
import dev.kiri.planner.observed.Redaction;
import java.util.Iterator;

/**
 * Plans as people may see them. Only plan files and receipts keep a secret's true value, for undo.
 */
public final class RedactedPlans {
  private RedactedPlans() {}

  public static Iterable<ObjectPlan> of(Iterable<ObjectPlan> plans) {
    return () -> {
      Iterator<ObjectPlan> each = plans.iterator();
      return new Iterator<>() {
        @Override
        public boolean hasNext() {
          return each.hasNext();
        }

        @Override
        public ObjectPlan next() {
          return each.next().map(Redaction::change, Redaction::finding);
        }
      };
    };
  }
}
