package dev.kiri.contracts.waivers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.yaml.Documents;
import java.io.StringReader;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** Adds entries to the text of a waivers.yml, and keeps what is there as it was written. */
public final class WaiverAppender {
  private static final Pattern DOCUMENT_END = Pattern.compile("(?m)^(?:\\.\\.\\.|---)(?!\\S)");

  /** Text to any reader without quotes: it starts with a letter, and is no word such as "no". */
  private static final Pattern PLAIN =
      Pattern.compile("(?=.{6})\\p{L}(?!.*(?:: | #))[\\p{L}\\p{N} _.,:#'()/@-]*(?<![ :])");

  private static final Pattern NEEDS_ESCAPE =
      Pattern.compile("[\\\\\"\\p{Cc}\\p{Zl}\\p{Zp}\\uFEFF\\uFFFE\\uFFFF]");

  private final String text;
  private final String lineEnd;

  private WaiverAppender(String text) {
    this.text = text;
    this.lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
  }

  /** @throws UsageException unless the result reads as the old waivers, then the new ones */
  public static String append(byte[] file, List<Waiver> added) {
    String before = new String(file, UTF_8);
    if (!Arrays.equals(before.getBytes(UTF_8), file)) {
      throw refusal("save it as UTF-8");
    }
    String after;
    try {
      after = new WaiverAppender(before).with(added);
    } catch (YAMLException unusual) {
      throw refusal("write it as a plain list");
    }
    List<Waiver> expected =
        Stream.concat(WaiverFile.readLeniently(file).stream(), added.stream()).toList();
    if (!contentsOf(WaiverFile.readLeniently(after.getBytes(UTF_8))).equals(contentsOf(expected))) {
      throw refusal("write it as a plain list");
    }
    return after;
  }

  private String with(List<Waiver> added) {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Documents.MAX_BYTES);
    options.setMaxAliasesForCollections(Documents.MAX_NODES);
    Iterator<Node> documents =
        new Yaml(options).composeAll(new StringReader(text)).iterator();
    if (!documents.hasNext()) {
      return withBlock(text, 0, 0, added);
    }
    Node root = documents.next();
    int start = offsetOf(root.getStartMark());
    if (root instanceof SequenceNode list && !list.getValue().isEmpty()) {
      if (list.getFlowStyle() != DumperOptions.FlowStyle.FLOW) {
        return withBlock(text, start, root.getStartMark().getColumn(), added);
      }
      int end = offsetOf(list.getValue().get(list.getValue().size() - 1).getEndMark());
      return text.substring(0, end)
          + added.stream().map(this::flowEntry).collect(joining())
          + text.substring(end);
    }
    // "[]" or "null" stood for no waivers, and gives way to them.
    int end = offsetOf(root.getEndMark());
    String within = root instanceof SequenceNode ? text.substring(start + 1, end - 1) : "";
    return withBlock(text.substring(0, start) + within + text.substring(end), start, 0, added);
  }

  private String withBlock(String around, int from, int column, List<Waiver> added) {
    Matcher marker = DOCUMENT_END.matcher(around);
    int end = marker.find(from) ? marker.start() : around.length();
    String head = around.substring(0, end).isBlank() ? "" : around.substring(0, end);
    StringBuilder result =
        new StringBuilder(head).append(head.isEmpty() || head.endsWith("\n") ? "" : lineEnd);
    for (Waiver waiver : added) {
      for (String line : List.of(
          "- finding: " + waiver.finding(),
          "  object: " + scalar(waiver.object()),
          "  reason: " + scalar(waiver.reason()))) {
        result.append(" ".repeat(column)).append(line).append(lineEnd);
      }
    }
    return result + around.substring(end);
  }

  /** With quoted keys, in case the file is JSON. */
  private String flowEntry(Waiver waiver) {
    return ",%s  {\"finding\": %s, \"object\": %s, \"reason\": %s}"
        .formatted(
            lineEnd, quoted(waiver.finding()), quoted(waiver.object()), quoted(waiver.reason()));
  }

  private int offsetOf(Mark mark) {
    return text.offsetByCodePoints(0, mark.getIndex());
  }

  private static String scalar(String value) {
    return PLAIN.matcher(value).matches() ? value : quoted(value);
  }

  private static String quoted(String value) {
    return '"'
        + NEEDS_ESCAPE.matcher(value).replaceAll(found -> {
          char special = found.group().charAt(0);
          return Matcher.quoteReplacement(
              special == '\\' || special == '"'
                  ? "\\" + special
                  : "\\u%04x".formatted((int) special));
        })
        + '"';
  }

  private static List<List<String>> contentsOf(List<Waiver> waivers) {
    return waivers.stream()
        .map(one -> List.of(one.finding(), one.object(), one.reason(), String.valueOf(one.until())))
        .toList();
  }

  private static UsageException refusal(String fix) {
    return new UsageException(
        "cannot add to %s without changing what it says; %s".formatted(WaiverFile.NAME, fix));
  }
}
