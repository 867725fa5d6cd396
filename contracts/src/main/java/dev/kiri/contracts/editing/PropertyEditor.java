package dev.kiri.contracts.editing;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.yaml.EditableNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Changes an object's own {@code customProperties}, in whichever way they are written. */
record PropertyEditor(EditableNode object) {
  private static final String PROPERTIES = "customProperties";

  /** @param entry what goes when the property does */
  private record Written(String name, EditableNode value, EditableNode entry) {}

  Optional<EditableNode> find(String name) {
    return all()
        .filter(property -> isNamed(property.name(), name))
        .map(Written::value)
        .findFirst();
  }

  /** Letter case and underscores aside, as the reader has it. */
  static boolean isNamed(String written, String name) {
    return written.replace("_", "").equalsIgnoreCase(name.replace("_", ""));
  }

  void set(String name, Object value) {
    find(name).ifPresentOrElse(known -> known.set(value), () -> {
      EditableNode properties = ObjectKeys.require(object, PROPERTIES);
      if (properties.isMap()) {
        properties.put(name, value, List.of());
      } else {
        properties.add(null, new TreeMap<>(Map.of("property", name, "value", value)), null);
      }
    });
  }

  void remove(String name) {
    removeIf((written, value) -> isNamed(written, name));
  }

  void removeIf(BiPredicate<String, EditableNode> unwanted) {
    all()
        .filter(property -> unwanted.test(property.name(), property.value()))
        .toList()
        .forEach(property -> ObjectKeys.remove(object, property.entry()));
  }

  void changeList(String name, List<String> added, Predicate<String> removed) {
    Optional<TextList> list = find(name).map(TextList::new);
    List<String> missing = added.stream()
        .distinct()
        .filter(text -> !list.map(TextList::texts).orElse(List.of()).contains(text))
        .toList();
    if (list.isEmpty() && !missing.isEmpty()) {
      set(name, missing);
    } else if (list.isPresent()
        && !list.get().change(text -> removed.test(text) ? null : text, missing)) {
      remove(name);
    }
  }

  /** Changes only the entries that differ. */
  void setMap(String name, Map<String, String> entries) {
    Optional<EditableNode> map = find(name);
    if (entries.isEmpty()) {
      remove(name);
    } else if (map.isEmpty()) {
      set(name, entries);
    } else {
      map.get().children().stream()
          .filter(entry -> !entries.containsKey(entry.key()))
          .forEach(EditableNode::remove);
      entries.forEach((key, text) -> {
        if (map.get()
            .get(key)
            .filter(known -> known.text().stripTrailing().equals(text))
            .isEmpty()) {
          map.get().put(key, text, List.of());
        }
      });
    }
  }

  private Stream<Written> all() {
    return object.get(PROPERTIES).stream()
        .flatMap(properties ->
            properties.isMap() ? Stream.of(properties) : properties.children().stream())
        .flatMap(entry -> {
          Optional<EditableNode> name =
              entry.get("property").or(() -> entry.get("name")).or(() -> entry.get("key"));
          Optional<EditableNode> value = entry.get("value");
          return name.isPresent() && value.isPresent()
              ? withNested(new Written(name.get().text().strip(), value.get(), entry))
              : entry.children().stream()
                  .flatMap(plain ->
                      withNested(new Written(requireNonNullElse(plain.key(), ""), plain, plain)));
        });
  }

  /** The end of a dotted name may be a key of the value. */
  private static Stream<Written> withNested(Written outer) {
    List<EditableNode> inner = outer.value().isMap() ? outer.value().children() : List.of();
    return Stream.concat(
        Stream.of(outer),
        inner.stream()
            .flatMap(value -> withNested(new Written(
                outer.name() + "." + value.key(),
                value,
                inner.size() == 1 ? outer.entry() : value))));
  }
}
