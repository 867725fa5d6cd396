package dev.kiri.contracts.editing;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.yaml.EditableNode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Changes an object's own {@code tags}, in whichever way they are written. */
record TagEditor(EditableNode object) {
  void set(String key, String value) {
    Set<String> placed = new HashSet<>();
    change((name, old) -> !name.equals(key) ? old : placed.add(key) ? value : null);
    if (placed.isEmpty()) {
      EditableNode tags = ObjectKeys.require(object, "tags");
      if (tags.isMap()) {
        tags.put(key, value, List.of());
      } else {
        new TextList(tags).change(text -> text, List.of(value.isEmpty() ? key : key + ":" + value));
      }
    }
  }

  void removeIf(BiPredicate<String, String> unwanted) {
    change((key, value) -> unwanted.test(key, value) ? null : value);
  }

  /** The function gives each tag's new value, or null to remove it. */
  private void change(BiFunction<String, String, @Nullable String> replace) {
    EditableNode tags = object.get("tags").orElse(null);
    if (tags == null) {
      return;
    }
    boolean hadSome = !tags.children().isEmpty() || !tags.text().isBlank();
    for (EditableNode map : tags.isList() ? tags.children() : List.of(tags)) {
      map.children().forEach(entry -> changeEntry(entry, tags, replace));
    }
    boolean hasSome = tags.isMap()
        ? !tags.children().isEmpty()
        : new TextList(tags).change(text -> changeText(text, replace), List.of());
    if (hadSome && !hasSome) {
      tags.remove();
    }
  }

  private static void changeEntry(
      EditableNode entry, EditableNode tags, BiFunction<String, String, @Nullable String> replace) {
    String value = entry.isList()
        ? String.join(",", new TextList(entry).texts())
        : entry.text().strip();
    String replaced = replace.apply(requireNonNullElse(entry.key(), "").strip(), value);
    if (replaced == null) {
      ObjectKeys.remove(tags, entry);
    } else if (!replaced.equals(value)) {
      entry.set(replaced);
    }
  }

  private static @Nullable String changeText(
      String text, BiFunction<String, String, @Nullable String> replace) {
    int cut = StringUtils.indexOfAny(text, ':', '=');
    String key = cut < 0 ? text : text.substring(0, cut).strip();
    String value = cut < 0 ? "" : text.substring(cut + 1).strip();
    String replaced = replace.apply(key, value);
    if (replaced == null || replaced.equals(value)) {
      return replaced == null ? null : text;
    }
    return replaced.isEmpty()
        ? key
        : (cut < 0 ? key + ":" : text.substring(0, text.length() - value.length())) + replaced;
  }
}
