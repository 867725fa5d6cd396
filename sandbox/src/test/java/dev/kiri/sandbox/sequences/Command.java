package dev.kiri.sandbox.sequences;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One command line.
 *
 * @param earlier the run whose plan is applied, or whose receipt is undone
 */
record Command(
    Verb verb,
    Scope scope,
    boolean live,
    boolean acceptRisk,
    @Nullable Outcome earlier) {
  /** Where the plan or receipt of {@link #earlier} is put. */
  static final String FILE = "earlier.ndjson";

  enum Verb {
    PUSH,
    APPLY,
    UNDO,
    VERIFY
  }

  static Command plan(Scope scope) {
    return new Command(Verb.PUSH, scope, false, false, null);
  }

  static Command push(Scope scope, boolean acceptRisk) {
    return new Command(Verb.PUSH, scope, true, acceptRisk, null);
  }

  static Command apply(Outcome plan) {
    return new Command(Verb.APPLY, plan.scope(), true, false, plan);
  }

  static Command undo(Outcome run, boolean live, boolean acceptRisk) {
    return new Command(Verb.UNDO, Scope.ALL, live, acceptRisk, run);
  }

  static Command verify(Scope scope) {
    return new Command(Verb.VERIFY, scope.forVerify(), false, false, null);
  }

  /** What follows {@code kiri catalog}. */
  List<String> arguments(String catalog) {
    List<String> words = new ArrayList<>(
        switch (verb) {
          case PUSH -> List.of("push");
          case APPLY -> List.of("push", "--plan", FILE);
          case UNDO -> List.of("undo", FILE);
          case VERIFY -> List.of("verify", "--format", "json");
        });
    words.addAll(verb == Verb.APPLY ? scope.optionsWithPlan(catalog) : scope.options(catalog));
    words.addAll(live ? List.of("--no-dry-run") : List.of());
    words.addAll(acceptRisk ? List.of("--accept-risk") : List.of());
    return words;
  }
}
