package dev.kiri.contracts.editing;

import dev.kiri.contracts.yaml.EditableNode;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A list of texts as a contract may write it: as a list, or as one text with commas. */
record TextList(EditableNode node) {
  List<String> texts() {
    return node.isList()
        ? node.children().stream().map(item -> item.text().strip()).toList()
        : Stream.of(node.text().split(","))
            .map(String::strip)
            .filter(text -> !text.isEmpty())
            .toList();
  }

  /**
   * Replaces each text, or removes it where the function gives null, and then adds some.
   *
   * @return whether any is left
   */
  boolean change(Function<String, @Nullable String> replace, List<String> added) {
    if (node.isList()) {
      for (EditableNode item : node.children()) {
        String text = item.text().strip();
        String replaced = item.isMap() ? text : replace.apply(text);
        if (replaced == null) {
          item.remove();
        } else if (!replaced.equals(text)) {
          item.set(replaced);
        }
      }
      added.forEach(text -> node.add(null, text, null));
      return !node.children().isEmpty();
    }
    List<String> texts = Stream.concat(
            texts().stream().flatMap(text -> Stream.ofNullable(replace.apply(text))),
            added.stream())
        .toList();
    if (!texts.equals(texts())) {
      boolean tight = node.text().contains(",") && !node.text().contains(", ");
      node.set(
          texts.stream().anyMatch(text -> text.contains(","))
              ? texts
              : String.join(tight ? "," : ", ", texts));
    }
    return !texts.isEmpty();
  }
}
