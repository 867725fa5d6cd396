package dev.kiri.sandbox.databricks;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Securables by name, listed in no useful order. */
final class Children<T extends StoredSecurable> {
  private final String type;
  private final Map<String, T> byName = new HashMap<>();
  private @Nullable List<T> listed;

  Children(String type) {
    this.type = type;
  }

  synchronized T add(T child) {
    if (byName.putIfAbsent(child.name, child) != null) {
      throw ApiError.duplicate(type + " '" + child.fullName() + "'");
    }
    listed = null;
    return child;
  }

  synchronized void remove(T child) {
    byName.remove(child.name);
    listed = null;
  }

  synchronized Optional<T> find(String name) {
    return Optional.ofNullable(byName.get(StoredSecurable.fold(name)));
  }

  T get(String name) {
    String code =
        type.contains(" ") ? "NOT_FOUND" : type.toUpperCase(Locale.ROOT) + "_DOES_NOT_EXIST";
    return find(name).orElseThrow(() -> ApiError.missing(code, type + " '" + name + "'"));
  }

  synchronized List<T> list() {
    if (listed == null) {
      listed = byName.values().stream()
          .sorted(Comparator.comparing(child -> child.name, Paging.SCRAMBLED))
          .toList();
    }
    return listed;
  }
}
