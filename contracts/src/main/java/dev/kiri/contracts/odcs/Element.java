package dev.kiri.contracts.odcs;

import static dev.kiri.contracts.yaml.Problems.quote;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.LineageRef;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Tag;
import dev.kiri.contracts.yaml.Field;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A contract, table, column or nested field, with its custom properties and tags gathered. */
final class Element {
  private final Field map;
  private final Level level;
  private final Spelling spelling;
  private final Map<Property, Field> custom = new EnumMap<>(Property.class);
  private final List<Tag> tags;

  Element(Field map, Level level, Spelling spelling) {
    this.map = map;
    this.level = level;
    this.spelling = spelling;
    this.tags = Tags.read(map.get("tags"));
    spelling.checkFields(map, level);
    Field properties = map.get("customProperties");
    (properties.isMap() ? List.of(properties) : properties.items()).forEach(this::gatherEntry);
  }

  Field map() {
    return map;
  }

  Field get(String key) {
    return map.get(key);
  }

  /** Absent if the element does not have it. */
  Field get(Property property) {
    Field field = custom.get(property);
    return field != null ? field : map.absent();
  }

  /** As written: in file order, and a key may come twice. */
  List<Tag> tags() {
    return tags;
  }

  /** Every name of something upstream. The column is null for a contract or table. */
  List<LineageRef> lineage(@Nullable String column) {
    List<LineageRef> references = new ArrayList<>();
    for (Field field :
        List.of(get(Property.UPSTREAM), get(Property.SOURCE_URN), get("transformSourceObjects"))) {
      for (Stated name : field.texts()) {
        references.add(new LineageRef(name.value(), column, false, name.line()));
      }
    }
    for (Stated name : get(Property.FROM_COLUMNS).texts()) {
      references.add(new LineageRef(name.value(), column, true, name.line()));
    }
    return references;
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
    Property property = Property.named(name);
    if (property != null) {
      keep(property, value);
    } else if (Property.isOwn(name) && !value.keys().isEmpty()) {
      value.entries().forEach(inner -> gather(inner.as(name + "." + inner.name(), inner.line())));
    } else {
      spelling.checkProperty(value);
    }
  }

  private void keep(Property property, Field value) {
    String name = quote(value.name());
    boolean own = Property.isOwn(property.key());
    if (!property.levels().contains(level)) {
      if (own) {
        value.warning(
            name + " has no effect on " + level.label(),
            "move it to " + property.levels().stream().map(Level::label).collect(joining(" or ")));
      }
    } else if (!value.isPresent()) {
      if (own) {
        value.warning(name + " has no value", "give it a 'value', or remove it");
      }
    } else {
      Field first = custom.putIfAbsent(property, value);
      if (first != null
          && !(first.isText() && value.isText() && Objects.equals(first.text(), value.text()))) {
        value.error(
            "custom property %s is given twice, first on line %d".formatted(name, first.line()),
            "keep one");
      }
    }
  }
}
