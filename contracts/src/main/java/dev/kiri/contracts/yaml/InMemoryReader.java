package dev.kiri.contracts.yaml;

import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.scanner.Constant;

/**
 * The scanner's input, all in memory. SnakeYAML's own reader copies its window for every 1,024
 * characters it looks ahead, so one long line well within the size limit would take minutes.
 */
final class InMemoryReader extends StreamReader {
  /** A mark keeps the text only to quote it, which kiri never does. */
  private static final int[] NO_TEXT = {};

  private final String text;

  /** The scanner treats both halves of a surrogate pair as ordinary characters. */
  private final char[] characters;

  private int index;
  private int line;
  private int column;

  InMemoryReader(String text) {
    super("");
    this.text = text;
    characters = text.toCharArray();
    for (int at = 0; at < characters.length; at++) {
      if (!isPrintable(characters[at]) && !Character.isSurrogate(characters[at])) {
        forward(at);
        throw new UnreadableFileException(
            line + 1,
            "the file holds the control character U+%04X".formatted((int) characters[at]),
            "remove it, and save the file as UTF-8");
      }
    }
  }

  @Override
  public int peek() {
    return peek(0);
  }

  @Override
  public int peek(int ahead) {
    return index + ahead < characters.length ? characters[index + ahead] : 0;
  }

  @Override
  public String prefix(int length) {
    return text.substring(index, Math.min(index + length, characters.length));
  }

  @Override
  public String prefixForward(int length) {
    String prefix = prefix(length);
    forward(length);
    return prefix;
  }

  @Override
  public void forward() {
    forward(1);
  }

  @Override
  public void forward(int length) {
    int end = Math.min(index + length, characters.length);
    while (index < end) {
      int character = characters[index++];
      if (Constant.LINEBR.has(character) || (character == '\r' && peek() != '\n')) {
        line++;
        column = 0;
      } else {
        column++;
      }
    }
  }

  @Override
  public Mark getMark() {
    return new Mark("", index, line, column, NO_TEXT, 0);
  }

  @Override
  public int getIndex() {
    return index;
  }

  @Override
  public int getLine() {
    return line;
  }

  @Override
  public int getColumn() {
    return column;
  }
}
