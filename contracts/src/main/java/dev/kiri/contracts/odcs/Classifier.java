package dev.kiri.contracts.odcs;

import static dev.kiri.contracts.yaml.Problems.quote;

import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Suggestions;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.yaml.Field;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads and ranks classifications by the project's list. */
record Classifier(Governance governance) {
  /** The class an element states for itself. */
  @Nullable
  Stated declared(Element element) {
    Field field = element
        .get("classification")
        .or(element.get(Property.CLASSIFICATION))
        .or(element.get(Property.PLAIN_CLASSIFICATION))
        .or(element.get(Property.DATA_CLASSIFICATION));
    String typed = field.text();
    if (typed == null) {
      return null;
    }
    List<String> known = governance.classifications();
    int rank = governance.rank(typed);
    if (rank < known.size()) {
      return new Stated(known.get(rank), field.line());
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
