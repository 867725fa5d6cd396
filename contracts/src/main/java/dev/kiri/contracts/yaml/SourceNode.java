package dev.kiri.contracts.yaml;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value as it is written, with its offsets in the text.
 *
 * @param key null for a list item or a document
 * @param entryStart where its key, its dash or, failing those, the value itself begins
 * @param keyEnd where its key or dash ends
 * @param start past any anchor and YAML tag
 * @param text a scalar's value
 * @param target what an alias stands for
 */
record SourceNode(
    Form form,
    @Nullable String key,
    int entryStart,
    int keyEnd,
    int start,
    int end,
    String text,
    List<SourceNode> children,
    @Nullable String anchor,
    @Nullable SourceNode target) {

  enum Form {
    NULL,
    SCALAR,
    ALIAS,
    BLOCK_LIST,
    FLOW_LIST,
    BLOCK_MAP,
    FLOW_MAP;

    boolean isList() {
      return this == BLOCK_LIST || this == FLOW_LIST;
    }

    boolean isMap() {
      return this == BLOCK_MAP || this == FLOW_MAP;
    }

    boolean isFlow() {
      return this == FLOW_LIST || this == FLOW_MAP;
    }

    boolean isBlock() {
      return this == BLOCK_LIST || this == BLOCK_MAP;
    }
  }

  static SourceNode of(Form form, int start, int end, String text, List<SourceNode> children) {
    return new SourceNode(form, null, start, start, start, end, text, children, null, null);
  }

  SourceNode asEntry(@Nullable String name, int from, int to) {
    return new SourceNode(form, name, from, to, start, end, text, children, anchor, target);
  }

  SourceNode resolved() {
    return target == null ? this : target;
  }

  boolean isMerge() {
    return "<<".equals(key);
  }
}
