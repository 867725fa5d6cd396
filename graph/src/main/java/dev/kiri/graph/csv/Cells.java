package dev.kiri.graph.csv;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** CSV that a spreadsheet shows and never runs. */
public final class Cells {
  /** Null is a bare empty cell. All else is quoted, so a semicolon in it starts no new cell. */
  public static final CSVFormat FORMAT = CSVFormat.RFC4180
      .builder()
      .setQuoteMode(QuoteMode.ALL_NON_NULL)
      .setRecordSeparator('\n')
      .get();

  private static final Pattern NEEDS_APOSTROPHE =
      Pattern.compile("['\\t\\r\\n]|[\\p{Z}\\p{Cc}]*+[=+\\-@\\uFF1D\\uFF0B\\uFF0D\\uFF20]");

  private static final ObjectWriter JSON = JsonMapper.builder()
      .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
      .build()
      .writer();

  private Cells() {}

  /** A decimal has no exponent, and a list or map is JSON. */
  public static String text(Object cell) {
    try {
      return cell instanceof List || cell instanceof Map || cell instanceof BigDecimal
          ? JSON.writeValueAsString(cell)
          : cell.toString();
    } catch (JsonProcessingException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  /** A cell for {@link LoadScript} to load. Kuzu reads even a quoted empty one as null. */
  public static @Nullable String stored(@Nullable Object cell, CsvColumn heading) {
    if (cell == null) {
      return null;
    }
    String text = text(cell);
    if (!heading.isText()) {
      return text;
    }
    return text.isEmpty() ? "'" : inert(text);
  }

  /**
   * Puts an apostrophe before what could be taken for a formula, and before an apostrophe, so that
   * dropping one leading apostrophe always gives the text back.
   */
  public static String inert(String text) {
    return NEEDS_APOSTROPHE.matcher(text).lookingAt() ? "'" + text : text;
  }
}
