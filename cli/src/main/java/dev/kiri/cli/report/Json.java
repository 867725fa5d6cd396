package dev.kiri.cli.report;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.naming.Names;
import dev.kiri.graph.Flow;
import java.io.IOException;
import java.io.Writer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Writes the records that are kiri's public JSON formats. Names are in snake case, a null is
 * written unless its component says otherwise, and a stream is never held whole.
 */
public final class Json {
  private static final ObjectMapper MAPPER = JsonMapper.builder()
      .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
      .addModule(writing(Enum.class, constant -> Names.fold(constant.name())))
      .addModule(writing(Location.class, Location::toString))
      .addModule(writing(Flow.End.class, Flow.End::toString))
      .addModule(writing(Stream.class, items -> items.iterator()))
      .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
      .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
      .disable(StreamWriteFeature.AUTO_CLOSE_TARGET, StreamWriteFeature.AUTO_CLOSE_CONTENT)
      // What fails while a stream is read keeps its type, and so its message and exit code.
      .disable(SerializationFeature.WRAP_EXCEPTIONS)
      .build();

  private Json() {}

  /** As one indented document. */
  public static void write(Writer out, Object value) throws IOException {
    try (JsonGenerator json = MAPPER.createGenerator(out).useDefaultPrettyPrinter()) {
      json.writePOJO(value);
    }
    out.write("\n");
  }

  /** Its {@code toString()} is the record on one line. */
  public static ObjectNode tree(Object record) {
    return MAPPER.valueToTree(record);
  }

  private static <T> SimpleModule writing(Class<T> type, Function<T, Object> form) {
    return new SimpleModule().addSerializer(type, new JsonSerializer<T>() {
      @Override
      public void serialize(T value, JsonGenerator json, SerializerProvider provider)
          throws IOException {
        provider.defaultSerializeValue(form.apply(value), json);
      }
    });
  }
}
