package dev.kiri.graph.csv;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;
import org.apache.commons.io.function.Uncheck;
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
    return cell instanceof List || cell instanceof Map || cell instanceof BigDecimal
        ? Uncheck.get(() -> JSON.writeValueAsString(cell))
        : cell.toString();
  }

  /** Prints a row for {@link LoadScript} to load. */
  public static void store(CSVPrinter csv, List<@Nullable Object> row, List<CsvColumn> headings)
      throws IOException {
    for (int at = 0; at < row.size(); at++) {
      Object cell = row.get(at);
      csv.print(cell == null ? null : stored(text(cell), headings.get(at)));
    }
    csv.println();
  }

  /** Kuzu reads even a quoted empty cell as null. */
  private static String stored(String text, CsvColumn heading) {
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
