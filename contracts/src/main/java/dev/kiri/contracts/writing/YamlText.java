package dev.kiri.contracts.writing;

import java.util.Map;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;

/** Block-style YAML as a person would write it. */
final class YamlText {
  /**
   * Only a quoted scalar is sure to keep these: control characters but the newline, and the rarer
   * line breaks.
   */
  private static final Pattern NEEDS_ESCAPES =
      Pattern.compile("[[\\p{Cc}\\p{Zl}\\p{Zp}\\uFEFF\\uFFFE\\uFFFF]&&[^\\n]]");

  /** Text to the library, which would leave it bare, but a number or a boolean to other readers. */
  private static final Pattern TYPED_ELSEWHERE = Pattern.compile("[-+]?\\d+|0o[0-7]+|[yYnN=]");

  private YamlText() {}

  static String of(Map<String, Object> document) {
    DumperOptions options = new DumperOptions();
    options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
    options.setIndicatorIndent(2);
    options.setIndentWithIndicator(true);
    options.setSplitLines(false);
    options.setDereferenceAliases(true);
    options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
    return new Yaml(new Texts(options), options).dump(document);
  }

  private static final class Texts extends Representer {
    Texts(DumperOptions options) {
      super(options);
      representers.put(
          String.class, value -> representScalar(Tag.STR, (String) value, styleOf((String) value)));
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
  }
}
