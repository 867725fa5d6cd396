package dev.kiri.catalog;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.kiri.contracts.RecordJson;

/** The JSON columns. */
final class Documents {
  /**
   * Raise this when the records or the way contracts are read change: import then reads every file
   * again.
   */
  static final int FORMAT = 2;

  private static final ObjectMapper JSON = RecordJson.mapper();

  private Documents() {}

  static String write(Object value) {
    try {
      return JSON.writeValueAsString(value);
    } catch (JsonProcessingException failure) {
      throw new IllegalStateException(failure);
    }
  }

  static <T> T read(String json, Class<T> type) {
    try {
      return JSON.readValue(json, type);
    } catch (JsonProcessingException failure) {
      throw new LocalCatalogException(
          "the local catalog is damaged; delete it, and the next command builds it again", failure);
    }
  }
}
