package dev.kiri.contracts.yaml;

import java.util.Arrays;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.scanner.Constant;

/**
 * The scanner's input, all in memory. SnakeYAML's own reader copies its window for every 1,024
 * characters it looks ahead, so one long line well within the size limit would take minutes.
 */
final class WholeText extends StreamReader {
  private final int[] characters;
  private int index;
  private int line;
  private int column;

  WholeText(String text) {
    super("");
    int[] found = new int[text.length()];
    int count = 0;
    for (int at = 0; at < text.length(); at += Character.charCount(found[count++])) {
      found[count] = text.codePointAt(at);
    }
    characters = count == found.length ? found : Arrays.copyOf(found, count);
    for (int at = 0; at < characters.length; at++) {
      if (!isPrintable(characters[at])) {
        forward(at);
        throw new Unreadable(
            line + 1,
            "the file holds the control character U+%04X".formatted(characters[at]),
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
    return new String(characters, index, Math.min(length, characters.length - index));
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
    return new Mark("", index, line, column, characters, index);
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
