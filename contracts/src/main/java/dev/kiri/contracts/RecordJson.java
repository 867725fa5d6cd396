package dev.kiri.contracts;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;

/** Stores records as JSON for kiri's own use. */
public final class RecordJson {
  private RecordJson() {}

  /**
   * A mapper that writes a record's components and none of its other methods. The numerous records
   * become arrays without names, a third of the size.
   */
  public static ObjectMapper mapper(Class<?>... numerous) {
    ObjectMapper mapper = JsonMapper.builder()
        .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
        .defaultPropertyInclusion(
            JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
        .build();
    for (Class<?> type : numerous) {
      mapper.configOverride(type).setFormat(JsonFormat.Value.forShape(JsonFormat.Shape.ARRAY));
    }
    return mapper;
  }
}
