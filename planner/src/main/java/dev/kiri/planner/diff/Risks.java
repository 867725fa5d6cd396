package dev.kiri.planner.diff;

import dev.kiri.contracts.config.BuiltInTag;
import dev.kiri.contracts.config.Governance;
import dev.kiri.planner.Change;
import dev.kiri.planner.Key;
import dev.kiri.planner.Risk;
import org.jspecify.annotations.Nullable;

/** Decides which changes need a person's consent. */
record Risks(Governance governance, Ownership ownership) {
  Change assess(Change change) {
    String before = change.before();
    String column = change.key().column();
    // What a dropped column left behind guards nothing.
    if (before == null || (column != null && !ownership.live().columnTypes().containsKey(column))) {
      return change;
    }
    if (loosens(change.key(), before, change.after())) {
      return change.withRisk(Risk.LOOSENS);
    }
    return ownership.isSomeoneElses(change.key()) ? change.withRisk(Risk.OVERWRITES) : change;
  }

  private boolean loosens(Key key, String before, @Nullable String after) {
    if (!key.isTag()) {
      return false;
    }
    if (after == null) {
      return !key.isReservedTag()
          || is(key, BuiltInTag.IS_PII)
          || is(key, BuiltInTag.CLASSIFICATION);
    }
    if (is(key, BuiltInTag.IS_PII)) {
      return before.equalsIgnoreCase("true") && !after.equalsIgnoreCase("true");
    }
    // Two classes outside the list share a rank, and nothing says that the new one is as strict.
    return is(key, BuiltInTag.CLASSIFICATION)
        && !before.equalsIgnoreCase(after)
        && governance.rank(after) <= governance.rank(before);
  }

  private boolean is(Key key, BuiltInTag tag) {
    return key.name().equals(tag.defaultKey()) || key.name().equals(governance.tagKey(tag));
  }
}
