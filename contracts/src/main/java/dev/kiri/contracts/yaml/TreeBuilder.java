package dev.kiri.contracts.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds documents from parser events, and holds them to the limits as aliases expand. */
final class TreeBuilder {
  /** A finished node, with the nodes, characters and levels it stands for once expanded. */
  private record Built(Node node, long nodes, long characters, int height) {}

  /** A list or map whose end has not come yet. */
  private final class Open {
    final int line;
    final @Nullable String anchor;
    final long nodesBefore = nodes;
    final long charactersBefore = characters;
    final @Nullable Map<String, Node.Child> entries;
    /** A list's items, or what a map merges in. */
    final List<Node.Child> items = new ArrayList<>();

    @Nullable
    String key;

    int keyLine;
    int height;

    Open(boolean map, int line, @Nullable String anchor) {
      this.entries = map ? new LinkedHashMap<>() : null;
      this.line = line;
      this.anchor = anchor;
    }
  }

  private final Problems problems;
  private final List<Node.Child> documents = new ArrayList<>();
  private final Deque<Open> open = new ArrayDeque<>();
  private final Map<String, Built> anchors = new HashMap<>();
  private long nodes;
  private long characters;

  TreeBuilder(Problems problems) {
    this.problems = problems;
  }

  List<Node.Child> documents() {
    return documents;
  }

  /** True where the next scalar is the key of a map entry. */
  boolean expectsKey() {
    Open parent = open.peek();
    return parent != null && parent.entries != null && parent.key == null;
  }

  void text(String text, int line, @Nullable String anchor) {
    if (hasUnpairedSurrogate(text)) {
      problems.error(
          line,
          "the text holds half of a surrogate pair, which is no character",
          "complete or remove the \\u escape");
    }
    count(1, text.length(), 0, line);
    attach(new Built(new Node.Scalar(text), 1, text.length(), 0), line, anchor);
  }

  void leaf(Node node, int line, @Nullable String anchor) {
    count(1, 0, 0, line);
    attach(new Built(node, 1, 0, 0), line, anchor);
  }

  void alias(String anchor, int line) {
    Built built = anchors.get(anchor);
    if (built == null) {
      throw new UnreadableFileException(
          line,
          "an alias (*) names no anchor (&) that ends before it",
          "define the anchor first, or quote text that starts with *");
    }
    count(built.nodes(), built.characters(), built.height(), line);
    attach(built, line, null);
  }

  void startMap(int line, @Nullable String anchor) {
    start(new Open(true, line, anchor));
  }

  void startList(int line, @Nullable String anchor) {
    start(new Open(false, line, anchor));
  }

  void end() {
    Open done = open.pop();
    Node node = done.entries == null
        ? new Node.Sequence(done.items)
        : new Node.Mapping(merged(done.entries, done.items));
    Built built = new Built(
        node, nodes - done.nodesBefore, characters - done.charactersBefore, done.height + 1);
    attach(built, done.line, done.anchor);
  }

  private void start(Open collection) {
    count(1, 0, 1, collection.line);
    if (collection.anchor != null) {
      anchors.remove(collection.anchor);
    }
    open.push(collection);
  }

  private void count(long moreNodes, long moreCharacters, int height, int line) {
    nodes += moreNodes;
    characters += moreCharacters;
    if (open.size() + height > Documents.MAX_DEPTH) {
      throw new UnreadableFileException(line, "the file nests deeper than 64 levels", "flatten it");
    }
    if (nodes > Documents.MAX_NODES || characters > Documents.MAX_BYTES) {
      String limit = nodes > Documents.MAX_NODES ? "1 million nodes" : "16 MB of text";
      throw new UnreadableFileException(
          line,
          "the file holds more than " + limit + " once aliases are expanded",
          "split it, or use fewer aliases");
    }
  }

  private void attach(Built built, int line, @Nullable String anchor) {
    if (anchor != null) {
      anchors.put(anchor, built);
    }
    Open parent = open.peek();
    if (parent == null) {
      documents.add(new Node.Child(built.node(), line));
      anchors.clear();
      return;
    }
    parent.height = Math.max(parent.height, built.height());
    if (parent.entries == null) {
      parent.items.add(new Node.Child(built.node(), line));
    } else if (parent.key == null) {
      parent.key = keyOf(built.node(), line);
      parent.keyLine = line;
    } else {
      Node.Child value = new Node.Child(built.node(), parent.keyLine);
      if (parent.key.equals("<<")) {
        parent.items.addAll(
            value.node() instanceof Node.Sequence several ? several.items() : List.of(value));
      } else {
        put(parent.entries, parent.key, value);
      }
      parent.key = null;
    }
  }

  private static String keyOf(Node node, int line) {
    if (node instanceof Node.Scalar scalar) {
      return scalar.text();
    }
    throw new UnreadableFileException(
        line, "a key is a list or a map, not text", "quote a value that starts with {{ or [");
  }

  private void put(Map<String, Node.Child> entries, String key, Node.Child value) {
    Node.Child first = entries.putIfAbsent(key, value);
    if (first != null) {
      problems.error(
          value.line(),
          "duplicate key %s, first on line %d".formatted(Documents.quoteKey(key), first.line()),
          "keep one of them, or add the '- ' that starts a new list entry");
    }
  }

  /** A map's own keys win over merged ones, and an earlier merge over a later. */
  private Map<String, Node.Child> merged(Map<String, Node.Child> own, List<Node.Child> merges) {
    for (Node.Child merge : merges) {
      if (merge.node() instanceof Node.Mapping map) {
        map.entries().forEach(own::putIfAbsent);
      } else {
        problems.error(merge.line(), "'<<' can merge only maps", "give it the alias of a map");
      }
    }
    return own;
  }

  private static boolean hasUnpairedSurrogate(String text) {
    for (int index = 0; index < text.length(); index++) {
      if (Character.isSurrogate(text.charAt(index))) {
        return !UTF_8.newEncoder().canEncode(text);
      }
    }
    return false;
  }
}
