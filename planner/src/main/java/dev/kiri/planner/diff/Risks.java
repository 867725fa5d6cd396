package dev.kiri.planner.diff;

import static java.util.Objects.requireNonNull;

import dev.kiri.contracts.config.BuiltInTag;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.config.PiiMarks;
import dev.kiri.planner.Change;
import dev.kiri.planner.CommaList;
import dev.kiri.planner.Key;
import dev.kiri.planner.Risk;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Knows which changes are harmless. Every other needs a person's consent. */
record Risks(Governance governance, Ownership ownership) {
  /** A risk that the change already carries stays, unless it has one of its own. */
  Change assess(Change change) {
    Risk risk = riskOf(change);
    return risk == null ? change : change.withRisk(risk);
  }

  private @Nullable Risk riskOf(Change change) {
    Key key = change.key();
    if (key.equals(Key.OWNER)) {
      return Risk.TRANSFERS;
    }
    // What a dropped column left behind guards nothing.
    if (change.before() == null
        || (key.column() != null && !ownership.live().columnTypes().containsKey(key.column()))) {
      return null;
    }
    boolean theirs = ownership.isSomeoneElses(key);
    if (!key.isTag() || isHarmless(change, governance)) {
      return theirs ? Risk.OVERWRITES : null;
    }
    return theirs && !change.removes() && protectionOf(key, governance).isEmpty()
        ? Risk.OVERWRITES
        : Risk.LOOSENS;
  }

  /** Whether replacing or removing a tag provably protects as much as before. */
  static boolean isHarmless(Change change, Governance governance) {
    Key key = change.key();
    String before = requireNonNull(change.before());
    String after = change.after();
    Optional<BuiltInTag> protection = protectionOf(key, governance);
    if (protection.isEmpty() || after == null) {
      return protection.isEmpty() && key.isReservedTag();
    }
    return switch (protection.get()) {
      case IS_PII -> {
        PiiMarks marks = new PiiMarks(governance);
        yield marks.flags(key.name(), after)
            && (key.isReservedTag() || !marks.flags(key.name(), before));
      }
      case PII_CATEGORY -> CommaList.split(after).containsAll(CommaList.split(before));
      default ->
        (key.isReservedTag() && before.equalsIgnoreCase(after))
            || (governance.rank(before) < governance.rank(after)
                && governance.rank(after) < governance.classifications().size());
    };
  }

  /** Which of the tags that say how sensitive data is a key holds, if any. */
  static Optional<BuiltInTag> protectionOf(Key key, Governance governance) {
    return Stream.of(BuiltInTag.IS_PII, BuiltInTag.PII_CATEGORY, BuiltInTag.CLASSIFICATION)
        .filter(tag -> key.isTag()
            && (key.name().equals(tag.defaultKey()) || key.name().equals(governance.tagKey(tag))))
        .findFirst();
  }
}
