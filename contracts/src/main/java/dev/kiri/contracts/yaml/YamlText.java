package dev.kiri.contracts.yaml;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;

/** Block-style YAML as a person would write it. */
public final class YamlText {
  /**
   * Only a quoted scalar is sure to keep these: control characters but the newline, and the rarer
   * line breaks.
   */
  private static final Pattern NEEDS_ESCAPES =
      Pattern.compile("[[\\p{Cc}\\p{Zl}\\p{Zp}\\uFEFF\\uFFFE\\uFFFF]&&[^\\n]]");

  /** Text to the library, which would leave it bare, but a number or a boolean to other readers. */
  private static final Pattern TYPED_ELSEWHERE = Pattern.compile("[-+]?\\d+|0o[0-7]+|[yYnN=]");

  private YamlText() {}

  public static String of(Map<String, Object> document) {
    return dump(document, DumperOptions.FlowStyle.BLOCK, YamlText::styleOf);
  }

  /** A scalar on one line: in the preferred style if that can hold it, else in quotes. */
  static String inline(String text, DumperOptions.ScalarStyle preferred, boolean inFlow) {
    DumperOptions.ScalarStyle style = styleOf(text) == DumperOptions.ScalarStyle.PLAIN
        ? preferred
        : DumperOptions.ScalarStyle.DOUBLE_QUOTED;
    String list = dump(
            List.of(text),
            inFlow ? DumperOptions.FlowStyle.FLOW : DumperOptions.FlowStyle.BLOCK,
            unused -> style)
        .strip();
    return inFlow
        ? list.substring("[".length(), list.length() - "]".length())
        : list.substring("- ".length());
  }

  /** Whether it reads back the same from under a {@code |}. */
  static boolean fitsABlock(String text) {
    return !text.isEmpty()
        && text.equals(text.strip())
        && !NEEDS_ESCAPES.matcher(text).find();
  }

  private static String dump(
      Object value,
      DumperOptions.FlowStyle flow,
      Function<String, DumperOptions.ScalarStyle> styles) {
    DumperOptions options = new DumperOptions();
    options.setDefaultFlowStyle(flow);
    options.setIndicatorIndent(2);
    options.setIndentWithIndicator(true);
    options.setSplitLines(false);
    options.setDereferenceAliases(true);
    options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
    return new Yaml(new Texts(options, styles), options).dump(value);
  }

  private static DumperOptions.ScalarStyle styleOf(String text) {
    if (NEEDS_ESCAPES.matcher(text).find()
        || TYPED_ELSEWHERE.matcher(text).matches()
        || (text.contains("\n") && !text.equals(text.strip()))) {
      return DumperOptions.ScalarStyle.DOUBLE_QUOTED;
    }
    return text.contains("\n")
        ? DumperOptions.ScalarStyle.LITERAL
        : DumperOptions.ScalarStyle.PLAIN;
  }

  private static final class Texts extends Representer {
    Texts(DumperOptions options, Function<String, DumperOptions.ScalarStyle> styles) {
      super(options);
      representers.put(
          String.class,
          value -> representScalar(Tag.STR, (String) value, styles.apply((String) value)));
    }
  }
}
