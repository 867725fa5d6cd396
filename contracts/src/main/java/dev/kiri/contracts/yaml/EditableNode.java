package dev.kiri.contracts.yaml;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value of an {@link EditableFile}. Aliases and merge keys are expanded into copies, so a change
 * to one value is never a change to another.
 */
public final class EditableNode {
  private final @Nullable EditableNode parent;
  private final @Nullable String key;
  private final @Nullable SourceNode source;
  /** Whether it was merged in, and so stands elsewhere. */
  private final boolean merged;
  /** Text, a boolean, a number, or an empty list or map; null while the source still holds. */
  private @Nullable Object replacement;

  private @Nullable List<EditableNode> children;
  private int changes;

  EditableNode(
      @Nullable EditableNode parent,
      @Nullable String key,
      @Nullable SourceNode source,
      boolean merged) {
    this.parent = parent;
    this.key = key;
    this.source = source;
    this.merged = merged;
  }

  public @Nullable String key() {
    return key;
  }

  public EditableNode parent() {
    return requireNonNull(parent);
  }

  public boolean isMap() {
    return replacement == null ? form().isMap() : replacement instanceof Map;
  }

  public boolean isList() {
    return replacement == null ? form().isList() : replacement instanceof List;
  }

  public boolean isNull() {
    return replacement == null && form() == SourceNode.Form.NULL;
  }

  /** Empty unless it is a scalar. */
  public String text() {
    if (isMap() || isList() || isNull()) {
      return "";
    }
    return replacement == null ? requireNonNull(source).text() : replacement.toString();
  }

  /** The items of a list or the values of a map, without the nulls. */
  public List<EditableNode> children() {
    return entries().stream().filter(child -> !child.isNull()).toList();
  }

  /** Empty if the key is missing or its value is null. */
  public Optional<EditableNode> get(String name) {
    return entry(name).filter(child -> !child.isNull());
  }

  /** The value is text, a boolean, a number, or a list or map of those. */
  public void set(Object value) {
    if (!(value instanceof List || value instanceof Map)
        && !isMap()
        && !isList()
        && !isNull()
        && text().equals(value.toString())) {
      return;
    }
    children = new ArrayList<>();
    replacement = value instanceof Map ? Map.of() : value instanceof List ? List.of() : value;
    if (value instanceof Map<?, ?> map) {
      map.forEach((name, inner) -> add(name.toString(), inner, null));
    } else if (value instanceof List<?> list) {
      list.forEach(item -> add(null, item, null));
    }
    markChanged();
  }

  /** Sets a key of this map. A new one goes before the first of the later keys, or else last. */
  public EditableNode put(String name, Object value, List<String> laterKeys) {
    Optional<EditableNode> known = entry(name);
    known.ifPresent(child -> child.set(value));
    EditableNode previous = null;
    for (EditableNode child : entries()) {
      if (previous != null && laterKeys.contains(child.key)) {
        break;
      }
      previous = child.merged ? previous : child;
    }
    return known.isPresent() ? known.get() : add(name, value, previous);
  }

  /** Adds an item or, with a name, an entry. It goes last if it follows none. */
  public EditableNode add(@Nullable String name, Object value, @Nullable EditableNode after) {
    EditableNode child = new EditableNode(this, name, null, false);
    entries().add(after == null ? entries().size() : entries().indexOf(after) + 1, child);
    child.set(value);
    return child;
  }

  public void remove() {
    parent().entries().remove(this);
    parent().markChanged();
  }

  boolean isChanged() {
    return changes > 0;
  }

  int changeCount() {
    return changes;
  }

  boolean isMerged() {
    return merged;
  }

  @Nullable
  SourceNode source() {
    return source;
  }

  @Nullable
  Object replacement() {
    return replacement;
  }

  List<EditableNode> entries() {
    if (children == null) {
      children = new ArrayList<>();
      expand(requireNonNull(source).resolved(), false, children, new HashSet<>());
    }
    return children;
  }

  /** A map's own keys win over merged ones, and an earlier merge over a later. */
  private void expand(
      SourceNode holder, boolean merging, List<EditableNode> into, Set<String> taken) {
    holder.children().stream()
        .filter(child -> !child.isMerge() && (child.key() == null || taken.add(child.key())))
        .forEach(child -> into.add(new EditableNode(this, child.key(), child, merging)));
    holder.children().stream()
        .filter(SourceNode::isMerge)
        .map(SourceNode::resolved)
        .flatMap(merge -> merge.form().isList() ? merge.children().stream() : Stream.of(merge))
        .forEach(map -> expand(map.resolved(), true, into, taken));
  }

  private Optional<EditableNode> entry(String name) {
    return entries().stream().filter(child -> name.equals(child.key)).findFirst();
  }

  private SourceNode.Form form() {
    return source == null ? SourceNode.Form.NULL : source.resolved().form();
  }

  private void markChanged() {
    for (EditableNode node = this; node != null; node = node.parent) {
      node.changes++;
    }
  }
}
