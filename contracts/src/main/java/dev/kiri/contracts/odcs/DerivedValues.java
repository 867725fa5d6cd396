package dev.kiri.contracts.odcs;

import static dev.kiri.contracts.yaml.Problems.quote;

import dev.kiri.contracts.Pii;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Tag;
import dev.kiri.contracts.config.BuiltInTag;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.config.PiiMarks;
import dev.kiri.contracts.yaml.Problems;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values that kiri derives for one table or column, to hold its own tags against. */
final class DerivedValues {
  private final Map<BuiltInTag, String> values = new EnumMap<>(BuiltInTag.class);

  DerivedValues(@Nullable Stated classification, @Nullable Pii pii) {
    put(BuiltInTag.CLASSIFICATION, classification);
    if (pii != null) {
      values.put(BuiltInTag.IS_PII, "true");
      if (!pii.categories().isEmpty()) {
        values.put(BuiltInTag.PII_CATEGORY, String.join(",", pii.categories()));
      }
    }
  }

  DerivedValues put(BuiltInTag tag, @Nullable Stated value) {
    if (value != null) {
      values.put(tag, value.value());
    }
    return this;
  }

  /** A tag under one of {@code tag_keys} takes the derived value, and must not contradict it. */
  List<Tag> reconcile(List<Tag> tags, Governance governance, Problems problems) {
    return tags.isEmpty() || governance.tagKeys().isEmpty()
        ? tags
        : tags.stream().map(tag -> reconcile(tag, governance, problems)).toList();
  }

  private Tag reconcile(Tag tag, Governance governance, Problems problems) {
    for (Map.Entry<BuiltInTag, String> derived : values.entrySet()) {
      BuiltInTag builtIn = derived.getKey();
      String value = derived.getValue();
      if (!governance.tagKey(builtIn).equals(tag.key())) {
        continue;
      }
      if (contradicts(tag, builtIn, value, new PiiMarks(governance))) {
        problems.error(
            tag.line(),
            "tag %s says %s, but 'tag_keys' gives that key to %s, which is %s"
                .formatted(quote(tag.key()), quote(tag.value()), builtIn.label(), quote(value)),
            "remove the tag, or make the two agree");
      }
      return new Tag(tag.key(), value, tag.line());
    }
    return tag;
  }

  private static boolean contradicts(Tag tag, BuiltInTag builtIn, String derived, PiiMarks marks) {
    if (builtIn == BuiltInTag.IS_PII || builtIn == BuiltInTag.PII_CATEGORY) {
      return marks.denies(tag.key(), tag.value());
    }
    return !tag.value().isEmpty() && !tag.value().equalsIgnoreCase(derived);
  }
}
