package dev.kiri.contracts.odcs;

import static dev.kiri.contracts.yaml.Problems.quote;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.yaml.Field;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Gathers the {@code customProperties} that have an effect in one place, and warns of the rest.
 *
 * @param others what the properties that kiri has no name for say; any may mark PII or state a
 *     class
 */
record CustomProperties(
    Level level, Spelling spelling, Map<KnownProperty, Field> known, List<PropertyValue> others) {

  static CustomProperties read(Field owner, Level level, Spelling spelling) {
    CustomProperties gathered = new CustomProperties(
        level, spelling, new EnumMap<>(KnownProperty.class), new ArrayList<>());
    Field field = owner.get("customProperties");
    (field.isMap() ? List.of(field) : field.items()).forEach(gathered::gatherEntry);
    return gathered;
  }

  /** An entry is the standard's property and value, or a plain map of names to values. */
  private void gatherEntry(Field entry) {
    if (entry.isText()) {
      entry.warning(
          "a custom property without a value is ignored", "write 'property:' and 'value:'");
      return;
    }
    Field name = entry.get("property");
    if (entry.keys().contains("value")) {
      name = name.or(entry.get("name")).or(entry.get("key"));
    }
    if (name.isPresent() || entry.keys().contains("value")) {
      spelling.checkFields(entry, Level.CUSTOM_PROPERTY);
    }
    if (name.isPresent()) {
      gather(entry.get("value").as(requireNonNullElse(name.text(), ""), name.line()));
    } else {
      entry.entries().forEach(this::gather);
    }
  }

  private void gather(Field value) {
    String name = value.name();
    KnownProperty property = KnownProperty.named(name);
    // Other tools put a map or a list under the plain names of a class.
    boolean holdsSeveral = !value.isText()
        && (property == KnownProperty.PLAIN_CLASSIFICATION
            || property == KnownProperty.DATA_CLASSIFICATION);
    if (property != null && !holdsSeveral) {
      keep(property, value);
    } else if (KnownProperty.isOwn(name) && !value.keys().isEmpty()) {
      value.entries().forEach(inner -> gather(inner.as(name + "." + inner.name(), inner.line())));
    } else {
      List<PropertyValue> inside = PropertyValue.within(value).stream()
          .filter(statement -> !KnownProperty.isOwn(name) || statement.flagsPii())
          .toList();
      others.addAll(inside);
      if (inside.isEmpty() && !value.isList() && Spelling.isPiiField(name)) {
        value.warning(quote(name) + " has no value, and marks no PII", "write true or false");
      } else if (!holdsSeveral && inside.stream().noneMatch(Classifier::isAboutClass)) {
        spelling.checkProperty(value);
      }
    }
  }

  private void keep(KnownProperty property, Field value) {
    String name = quote(value.name());
    boolean own = KnownProperty.isOwn(property.key);
    if (!property.levels.contains(level)) {
      if (own) {
        value.warning(
            name + " has no effect on " + level.label,
            "move it to "
                + property.levels.stream().map(other -> other.label).collect(joining(" or ")));
      }
    } else if (!value.isPresent()) {
      if (own) {
        value.warning(name + " has no value", "give it a 'value', or remove it");
      }
    } else {
      Field first = known.putIfAbsent(property, value);
      if (first != null
          && !(first.isText() && value.isText() && Objects.equals(first.text(), value.text()))) {
        value.error(
            "custom property %s is given twice, first on line %d".formatted(name, first.line()),
            "keep one");
      }
    }
  }
}
