package dev.kiri.graph.csv;

import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;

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

  private Cells() {}

  /**
   * Puts an apostrophe before what could be taken for a formula, and before an apostrophe, so that
   * dropping one leading apostrophe always gives the text back.
   */
  public static String inert(String text) {
    return NEEDS_APOSTROPHE.matcher(text).lookingAt() ? "'" + text : text;
  }
}
