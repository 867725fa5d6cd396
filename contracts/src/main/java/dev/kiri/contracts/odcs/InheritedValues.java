package dev.kiri.contracts.odcs;

import static dev.kiri.contracts.yaml.Problems.quote;
import static java.util.Objects.requireNonNull;

import dev.kiri.contracts.Layer;
import dev.kiri.contracts.Placement;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Suggestions;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.config.Placeholders;
import dev.kiri.contracts.yaml.Field;
import dev.kiri.contracts.yaml.Problems;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a table takes from its contract, and a contract from its domain, unless it states it. */
record InheritedValues(
    @Nullable Layer layer,
    Placement.@Nullable Place place,
    @Nullable Stated classification,
    @Nullable Stated owner,
    @Nullable Stated principal) {
  private static final InheritedValues NOTHING = new InheritedValues(null, null, null, null, null);
  private static final List<String> LAYERS =
      Arrays.stream(Layer.values()).map(Layer::label).toList();

  /** The project's defaults for the domain that a contract names, ignoring case. */
  static InheritedValues fromDomain(Field field, Governance governance) {
    String name = field.text();
    if (name == null) {
      return NOTHING;
    }
    Optional<String> closest = governance.domains().containsKey(name)
        ? Optional.of(name)
        : Suggestions.closest(name, governance.domains().keySet());
    if (closest.isEmpty()) {
      return NOTHING;
    }
    if (!closest.get().equalsIgnoreCase(name)) {
      field.warning(
          "domain " + quote(name) + " is not in kiri.yml, so it has no defaults",
          "did you mean '" + closest.get() + "'? If not, add it under 'domains'");
      return NOTHING;
    }
    Governance.Domain domain = requireNonNull(governance.domains().get(closest.get()));
    int line = field.line();
    return new InheritedValues(
        null,
        null,
        stated(domain.defaultClassification(), line),
        Owners.join(
            domain.owners().stream().map(owner -> new Stated(owner, line)).toList()),
        stated(domain.principal(), line));
  }

  InheritedValues withOwner(@Nullable Stated nearer) {
    return new InheritedValues(layer, place, classification, first(nearer, owner), principal);
  }

  /** These values, replaced by those the element states. */
  InheritedValues under(Element element, Classifier classifier, Problems problems) {
    Field named = element.get(KnownProperty.PRINCIPAL);
    return new InheritedValues(
        first(layer(element), layer),
        first(PlacementReader.stated(element), place),
        first(classifier.declared(element, problems), classification),
        first(Owners.declared(element), owner),
        first(stated(Placeholders.principal(named), named.line()), principal));
  }

  /**
   * With {@code {domain}} filled in, spelt as in kiri.yml if it is there. The target fills in the
   * rest.
   */
  @Nullable
  Stated principalIn(@Nullable String domain, Governance governance, Problems problems) {
    if (principal == null || !principal.value().contains(Placeholders.DOMAIN)) {
      return principal;
    }
    if (domain == null) {
      problems.error(
          principal.line(),
          "the principal " + quote(principal.value())
              + " needs a domain, and the contract has none",
          "add 'domain' to the contract");
      return null;
    }
    String spelt = governance.domains().keySet().stream()
        .filter(domain::equalsIgnoreCase)
        .findFirst()
        .orElse(domain);
    return new Stated(principal.value().replace(Placeholders.DOMAIN, spelt), principal.line());
  }

  private static @Nullable Layer layer(Element element) {
    Field field = element.get(KnownProperty.LAYER).or(element.get(KnownProperty.MEDALLION_STATE));
    String typed = field.text();
    if (typed == null) {
      return null;
    }
    Layer layer = Layer.labelled(typed.toLowerCase(Locale.ROOT));
    if (layer == null) {
      field.error("unknown layer " + quote(typed), Suggestions.fix(typed, LAYERS));
    }
    return layer;
  }

  private static @Nullable Stated stated(@Nullable String value, int line) {
    return value == null ? null : new Stated(value, line);
  }

  private static <T> @Nullable T first(@Nullable T nearer, @Nullable T farther) {
    return nearer != null ? nearer : farther;
  }
}
