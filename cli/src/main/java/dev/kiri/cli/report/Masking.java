package dev.kiri.cli.report;

import dev.kiri.planner.TablePlan;
import dev.kiri.planner.observed.Redaction;
import java.util.Iterator;

/**
 * Plans as people may see them. Only plan files and receipts keep a secret's true value, for undo.
 */
public final class Masking {
  private Masking() {}

  public static Iterable<TablePlan> of(Iterable<TablePlan> plans) {
    return () -> {
      Iterator<TablePlan> each = plans.iterator();
      return new Iterator<>() {
        @Override
        public boolean hasNext() {
          return each.hasNext();
        }

        @Override
        public TablePlan next() {
          return each.next().map(Redaction::change, Redaction::finding);
        }
      };
    };
  }
}
