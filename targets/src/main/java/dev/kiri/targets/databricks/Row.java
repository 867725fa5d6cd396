package dev.kiri.targets.databricks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.executor.live.TargetException;
import org.jspecify.annotations.Nullable;

/** One row of a query's result, whose cells are texts or null. */
record Row(JsonNode cells) {
  @Nullable
  String textOrNull(int index) {
    if (!cells.has(index)) {
      throw lacks(index);
    }
    return cells.get(index).asText(null);
  }

  String text(int index) {
    String text = textOrNull(index);
    if (text == null) {
      throw lacks(index);
    }
    return text;
  }

  long count(int index) {
    if (!text(index).matches("[0-9]{1,18}")) {
      throw lacks(index);
    }
    return Long.parseLong(text(index));
  }

  private static TargetException lacks(int index) {
    return TargetException.failed(
        "a row of a query's result lacks a usable cell %s".formatted(index + 1));
  }
}
