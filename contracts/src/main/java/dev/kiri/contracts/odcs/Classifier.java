package dev.kiri.contracts.odcs;

import static dev.kiri.contracts.yaml.Problems.quote;

import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Suggestions;
import dev.kiri.contracts.Tag;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.config.PiiMarks;
import dev.kiri.contracts.text.Wording;
import dev.kiri.contracts.yaml.Documents;
import dev.kiri.contracts.yaml.Field;
import dev.kiri.contracts.yaml.Problems;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads and ranks classifications by the project's list. */
record Classifier(Governance governance) {
  private static final Set<String> CLASS_WORDS =
      Set.of("classification", "classifications", "sensitivity", "confidentiality");

  /** The places that can hold nothing but a class. */
  static List<Field> namedFields(Element element) {
    return List.of(
        element.get("classification"),
        element.get(KnownProperty.CLASSIFICATION),
        element.get(KnownProperty.PLAIN_CLASSIFICATION),
        element.get(KnownProperty.DATA_CLASSIFICATION));
  }

  /** Whether it stands under a key such as {@code securityClassification}. */
  static boolean isAboutClass(PropertyValue statement) {
    return statement.path().stream().anyMatch(Classifier::namesAClass);
  }

  private static boolean namesAClass(String key) {
    return !Collections.disjoint(Wording.of(key), CLASS_WORDS);
  }

  /** The highest class that an element states for itself. */
  @Nullable
  Stated declared(Element element, Problems problems) {
    List<Stated> stated = new ArrayList<>();
    namedFields(element).forEach(field -> Optional.ofNullable(read(field)).ifPresent(stated::add));
    for (PropertyValue statement : element.statements()) {
      int rank = governance.rank(statement.text());
      if (rank < governance.classifications().size() && isAboutClass(statement)) {
        stated.add(
            new Stated(governance.classifications().get(rank), statement.value().line()));
      } else if (namesAClass(statement.key())
          && marks().read(statement.key(), statement.text()).isEmpty()) {
        problems.warning(
            statement.value().line(),
            "%s looks like a class, but is none of the project's, and is ignored"
                .formatted(Documents.quoteKey(statement.key())),
            Suggestions.fix(statement.text(), governance.classifications()));
      }
    }
    // A tag alone stays a tag, but a class stated beside it must not undercut it.
    for (Tag tag : stated.isEmpty() ? List.<Tag>of() : element.tags()) {
      int rank = governance.rank(tag.value());
      if (rank < governance.classifications().size()
          && namesAClass(tag.key())
          && !governance.tagKeys().containsValue(tag.key())) {
        stated.add(new Stated(governance.classifications().get(rank), tag.line()));
      }
    }
    Stated highest = null;
    for (Stated each : stated) {
      highest = higher(highest, each);
    }
    for (Stated each : stated) {
      if (highest != null && !each.value().equals(highest.value())) {
        problems.warning(
            each.line(),
            "this says %s, but line %d says %s, and the higher class wins"
                .formatted(quote(each.value()), highest.line(), quote(highest.value())),
            "remove the one that is wrong");
      }
    }
    return highest;
  }

  PiiMarks marks() {
    return new PiiMarks(governance);
  }

  private @Nullable Stated read(Field field) {
    String typed = field.text();
    if (typed == null) {
      return null;
    }
    List<String> known = governance.classifications();
    int rank = governance.rank(typed);
    if (rank < known.size()) {
      return new Stated(known.get(rank), field.line());
    }
    // A word on PII is heard as that, and is a class only where any word may be one.
    if (marks().denies("classification", typed)
        || (governance.classificationsDeclared() && marks().flags("classification", typed))) {
      return null;
    }
    String cause = "unknown classification " + quote(typed);
    if (governance.classificationsDeclared()
        || Suggestions.closest(typed, known).isPresent()) {
      field.error(cause, Suggestions.fix(typed, known));
    } else {
      field.warning(
          cause + " ranks highest",
          Suggestions.fix(typed, known) + "; or list yours under 'classifications' in kiri.yml");
    }
    return new Stated(typed.toLowerCase(Locale.ROOT), field.line());
  }

  /** The first wins a tie. Classes outside the list go by name, so that order does not matter. */
  @Nullable
  Stated higher(@Nullable Stated first, @Nullable Stated second) {
    if (first == null || second == null) {
      return first == null ? second : first;
    }
    int order = Integer.compare(governance.rank(first.value()), governance.rank(second.value()));
    return (order != 0 ? order : first.value().compareTo(second.value())) >= 0 ? first : second;
  }
}
