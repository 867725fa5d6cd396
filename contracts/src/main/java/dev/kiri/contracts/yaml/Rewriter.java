package dev.kiri.contracts.yaml;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Copies a file's text, and writes anew only the values that have changed. */
final class Rewriter {
  private static final Pattern LINE_BREAK = Pattern.compile("\\r\\n|\\n|\\r");

  private static final Pattern COMMENT = Pattern.compile(" *(,?) +#");

  private final String text;
  private final List<EditableNode> documents;
  private final ValueText values;
  private final StringBuilder out = new StringBuilder();
  private int copiedTo;
  private @Nullable String firstAnchor;

  Rewriter(String text, boolean json, List<EditableNode> documents) {
    this.text = text;
    this.documents = documents;
    String step = stepUnder(form -> json || form == SourceNode.Form.BLOCK_MAP).orElse("  ");
    this.values = new ValueText(
        text, json, step, stepUnder(form -> form == SourceNode.Form.BLOCK_LIST).orElse(step));
  }

  String run() {
    documents.forEach(document -> rewrite(document, false));
    return out.append(text, copiedTo, text.length()).toString();
  }

  /** The first anchor on something that was changed or removed. */
  Optional<String> firstAnchor() {
    return Optional.ofNullable(firstAnchor);
  }

  private void rewrite(EditableNode node, boolean inFlow) {
    if (!node.isChanged()) {
      return;
    }
    SourceNode source = requireNonNull(node.source());
    noteAnchor(Stream.of(source));
    if (source.form() == SourceNode.Form.ALIAS
        && node.replacement() == null
        && node.isMap()
        && keepsEveryKey(node, source)) {
      override(node, source);
    } else if (node.replacement() != null
        || source.form() == SourceNode.Form.ALIAS
        || (source.children().stream().noneMatch(SourceNode::isMerge)
            && node.entries().stream().noneMatch(Rewriter::staysInPlace))) {
      replace(node, source, inFlow);
    } else {
      rewriteEntries(node, source);
    }
  }

  private static boolean keepsEveryKey(EditableNode node, SourceNode alias) {
    return node.entries().stream().filter(entry -> entry.source() != null).count()
        == new EditableNode(null, null, alias, false).entries().size();
  }

  private static boolean staysInPlace(EditableNode entry) {
    return entry.source() != null && !entry.isMerged();
  }

  /** The alias is merged in, and what differs is stated beside it. */
  private void override(EditableNode node, SourceNode alias) {
    String entries = node.entries().stream()
        .filter(EditableNode::isChanged)
        .map(entry -> ", " + values.label(entry, true) + values.flow(entry, null))
        .collect(joining());
    splice(
        alias.start(),
        alias.end(),
        "{<<: " + text.substring(alias.start(), alias.end()) + entries + "}");
  }

  private void replace(EditableNode node, SourceNode source, boolean inFlow) {
    noteAnchor(source.children().stream().flatMap(Rewriter::withDescendants));
    String written = text.substring(source.start(), source.end());
    String indent = " ".repeat(column(source.entryStart()));
    String gap = source.start() == source.end() ? " " : "";
    if (inFlow || source.form().isFlow()) {
      splice(source.start(), source.end(), gap + values.flow(node, prettyIndent(source)));
    } else if (source.form().isBlock()
        && node.replacement() == null
        && !node.entries().isEmpty()) {
      SourceNode old = source.children().get(0);
      splice(
          old.entryStart(),
          source.end(),
          node.entries().stream()
              .map(entry -> entryLike(old, entry, false, false))
              .collect(joining(separator(old, false))));
    } else if (source.form().isBlock()) {
      splice(
          source.keyEnd(),
          source.end(),
          (source.key() == null ? "" : ":") + values.block(node, indent, false));
    } else if (written.startsWith("|") || written.startsWith(">")) {
      int headerEnd = lineEnd(source.start());
      Optional<String> body = ValueText.body(node.text(), written);
      if (body.isEmpty()) {
        splice(
            source.start(),
            source.start() + written.split("\\s", 2)[0].length(),
            values.flow(node, null));
      }
      splice(headerEnd, lineEnd(source.end()), body.map(lines -> "\n" + lines).orElse(""));
    } else if (allowsTextBlock(source.end(), indent.length())) {
      String block = values.block(node, indent, !written.startsWith("\""));
      boolean below = block.startsWith("\n");
      int blanks = below
          ? text.substring(source.keyEnd(), source.start())
              .replaceAll("^.*\\S", "")
              .length()
          : 0;
      splice(source.start() - blanks, source.end(), below ? block : gap + block.substring(1));
    } else {
      splice(
          source.start(),
          source.end(),
          gap + (node.entries().isEmpty() ? values.scalar(node, false) : values.flow(node, null)));
    }
  }

  /** Entries never change order, so each new one is written after the last that stays before it. */
  private void rewriteEntries(EditableNode node, SourceNode source) {
    IdentityHashMap<SourceNode, List<EditableNode>> following = new IdentityHashMap<>();
    IdentityHashMap<SourceNode, EditableNode> staying = new IdentityHashMap<>();
    List<EditableNode> added = new ArrayList<>();
    List<EditableNode> leading = added;
    for (EditableNode entry : node.entries()) {
      if (staysInPlace(entry)) {
        added = new ArrayList<>();
        staying.put(requireNonNull(entry.source()), entry);
        following.put(requireNonNull(entry.source()), added);
      } else if (entry.isChanged()) {
        added.add(entry);
      }
    }
    boolean flow = source.form().isFlow();
    boolean first = true;
    for (int index = 0; index < source.children().size(); index++) {
      SourceNode child = source.children().get(index);
      EditableNode entry = staying.get(child);
      if (entry == null && !child.isMerge()) {
        noteAnchor(withDescendants(child));
        remove(source, index, first);
        continue;
      }
      if (first) {
        leading.forEach(next -> splice(
            child.entryStart(),
            child.entryStart(),
            entryLike(child, next, flow, false) + separator(child, flow)));
      }
      if (entry != null) {
        rewrite(entry, flow);
      }
      insertAfter(child, following.getOrDefault(child, List.of()), flow);
      first = false;
    }
  }

  private void insertAfter(SourceNode sibling, List<EditableNode> entries, boolean inFlow) {
    if (entries.isEmpty()) {
      return;
    }
    int lineEnd = lineEnd(sibling.end());
    boolean textBlocks = !inFlow && allowsTextBlock(lineEnd, column(sibling.entryStart()));
    String separator = separator(sibling, inFlow);
    String added = entries.stream()
        .map(entry -> separator + entryLike(sibling, entry, inFlow, textBlocks))
        .collect(joining());
    Matcher comment = COMMENT.matcher(text).region(sibling.end(), lineEnd);
    if (inFlow && startsLine(sibling.entryStart()) && comment.lookingAt()) {
      // The comment stays on its line, with the comma before it.
      splice(sibling.end(), sibling.end(), comment.group(1).isEmpty() ? "," : "");
      splice(lineEnd, lineEnd, added.substring(",".length()) + comment.group(1));
    } else {
      int end = inFlow ? sibling.end() : lineEnd;
      splice(end, end, added);
    }
  }

  private String separator(SourceNode sibling, boolean inFlow) {
    if (inFlow) {
      return startsLine(sibling.entryStart()) ? ",\n" + indentOf(sibling.entryStart()) : ", ";
    }
    return "\n" + " ".repeat(column(sibling.entryStart()));
  }

  private String entryLike(
      SourceNode sibling, EditableNode entry, boolean inFlow, boolean textBlocks) {
    if (inFlow) {
      return values.label(entry, true) + values.flow(entry, prettyIndent(sibling));
    }
    boolean bracketed =
        entry.key() == null && sibling.form().isFlow() && !entry.entries().isEmpty();
    return values.label(entry, false)
        + (bracketed
            ? " " + values.flow(entry, null)
            : values.block(entry, " ".repeat(column(sibling.entryStart())), textBlocks));
  }

  /** @param first whether no entry before it stays */
  private void remove(SourceNode holder, int index, boolean first) {
    List<SourceNode> entries = holder.children();
    SourceNode entry = entries.get(index);
    int next = index + 1 < entries.size() ? entries.get(index + 1).entryStart() : holder.end() - 1;
    if (holder.form().isBlock() && startsLine(entry.entryStart())) {
      int lineStart = entry.entryStart() - column(entry.entryStart());
      splice(
          lineStart - (text.startsWith("\r\n", lineStart - 2) ? 2 : 1), lineEnd(entry.end()), "");
    } else if (holder.form().isBlock()) {
      splice(entry.entryStart(), skipBlanks(lineEnd(entry.end())), "");
    } else if (hasCommentBetweenEntries(holder)) {
      int comma = skipBlanks(entry.end());
      splice(entry.entryStart(), text.charAt(comma) == ',' ? comma + 1 : entry.end(), "");
    } else {
      splice(
          first ? entry.entryStart() : entries.get(index - 1).end(),
          first ? next : entry.end(),
          "");
    }
  }

  private boolean hasCommentBetweenEntries(SourceNode holder) {
    List<SourceNode> entries = holder.children();
    return IntStream.range(1, entries.size())
        .anyMatch(index -> text.substring(
                entries.get(index - 1).end(), entries.get(index).entryStart())
            .contains("#"));
  }

  /**
   * A block of text that ended here would swallow a comment on this line, or a deeper one below.
   */
  private boolean allowsTextBlock(int end, int indent) {
    return Pattern.compile("(?: {0,%d}+[\\r\\n]++)*+(?: {0,%<d}+\\S| *+\\z)".formatted(indent))
            .matcher(text)
            .region(end, text.length())
            .lookingAt()
        && lineEnd(end) == end;
  }

  /** For JSON with a line for each entry. */
  private @Nullable String prettyIndent(SourceNode entry) {
    boolean oneLine = entry.key() == null && lineEnd(entry.start()) >= entry.end();
    return values.json() && startsLine(entry.entryStart()) && !oneLine
        ? indentOf(entry.entryStart())
        : null;
  }

  /** How far the file first indents such a list or map under its key. */
  private Optional<String> stepUnder(Predicate<SourceNode.Form> form) {
    return documents.stream()
        .flatMap(document -> withDescendants(requireNonNull(document.source())))
        .filter(node ->
            node.key() != null && form.test(node.form()) && !node.children().isEmpty())
        .filter(node -> startsLine(node.children().get(0).entryStart()))
        .findFirst()
        .map(node -> StringUtils.substring(
            indentOf(node.children().get(0).entryStart()), column(node.entryStart())));
  }

  private static Stream<SourceNode> withDescendants(SourceNode node) {
    return Stream.concat(
        Stream.of(node), node.children().stream().flatMap(Rewriter::withDescendants));
  }

  private void noteAnchor(Stream<SourceNode> nodes) {
    if (firstAnchor == null) {
      firstAnchor =
          nodes.flatMap(node -> Stream.ofNullable(node.anchor())).findFirst().orElse(null);
    }
  }

  /** New lines end as the line that they join does. */
  private void splice(int from, int to, String replacement) {
    Matcher lineBreak = LINE_BREAK.matcher(text);
    String ending = lineBreak.find(to) || lineBreak.find(0) ? lineBreak.group() : "\n";
    out.append(text, copiedTo, Math.max(copiedTo, from)).append(replacement.replace("\n", ending));
    copiedTo = Math.max(copiedTo, to);
  }

  private int column(int offset) {
    int start = offset;
    while (start > 0 && text.charAt(start - 1) != '\n' && text.charAt(start - 1) != '\r') {
      start--;
    }
    return offset - start;
  }

  private String indentOf(int offset) {
    return text.substring(offset - column(offset), offset);
  }

  private boolean startsLine(int offset) {
    int start = offset;
    while (start > 0 && (text.charAt(start - 1) == ' ' || text.charAt(start - 1) == '\t')) {
      start--;
    }
    return start == 0 || Character.isWhitespace(text.charAt(start - 1));
  }

  private int lineEnd(int offset) {
    Matcher lineBreak = LINE_BREAK.matcher(text);
    return lineBreak.find(offset) ? lineBreak.start() : text.length();
  }

  private int skipBlanks(int offset) {
    int end = offset;
    while (end < text.length() && Character.isWhitespace(text.charAt(end))) {
      end++;
    }
    return end;
  }
}
