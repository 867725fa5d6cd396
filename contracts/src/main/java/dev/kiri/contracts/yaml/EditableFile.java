package dev.kiri.contracts.yaml;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;

/** A YAML or JSON file whose values can be changed while every other byte stays. */
public final class EditableFile {
  private final String path;
  private final byte[] bytes;
  private final String text;
  private final List<EditableNode> documents;

  /** {@link Documents#parse} must accept the bytes. */
  public EditableFile(String path, byte[] bytes) {
    this.path = path;
    this.bytes = bytes.clone();
    this.text = Documents.decode(bytes);
    this.documents = (Documents.isJson(path) ? SourceReader.json(text) : SourceReader.yaml(text))
        .stream().map(root -> new EditableNode(null, null, root, false)).toList();
  }

  /** Those that are not empty. */
  public List<EditableNode> documents() {
    return documents.stream().filter(document -> !document.isNull()).toList();
  }

  /** Grows with each change. */
  public int changeCount() {
    return documents.stream().mapToInt(EditableNode::changeCount).sum();
  }

  /**
   * The changed file, in the encoding that it had. It is parsed again, and must hold exactly the
   * values of {@link #documents()}.
   *
   * @throws EditRefusedException if it does not
   */
  public byte[] toBytes() {
    Rewriter rewriter = new Rewriter(text, Documents.isJson(path), documents);
    Charset charset = Documents.charsetOf(bytes);
    byte[] byteOrderMark = Arrays.copyOf(bytes, bytes.length - text.getBytes(charset).length);
    byte[] result = ArrayUtils.addAll(byteOrderMark, rewriter.run().getBytes(charset));
    Problems problems = new Problems(path);
    List<Node> read =
        Documents.parse(path, result, problems).stream().map(Field::node).toList();
    if (problems.hasErrors() || !agree(documents(), read)) {
      throw new EditRefusedException(rewriter
          .firstAnchor()
          .map("other values share it through the anchor &%s"::formatted)
          .orElse("it is written in a way that kiri cannot change without moving other values"));
    }
    return result;
  }

  private static boolean agree(List<EditableNode> wanted, List<Node> read) {
    return wanted.size() == read.size()
        && IntStream.range(0, read.size())
            .allMatch(index -> agree(wanted.get(index), read.get(index)));
  }

  private static boolean agree(EditableNode wanted, Node read) {
    if (read instanceof Node.Mapping map) {
      return wanted.isMap()
          && wanted.entries().size() == map.entries().size()
          && wanted.entries().stream().allMatch(entry -> {
            Node.Child child = map.entries().get(entry.key());
            return child != null && agree(entry, child.node());
          });
    }
    if (read instanceof Node.Sequence list) {
      return wanted.isList()
          && agree(wanted.entries(), list.items().stream().map(Node.Child::node).toList());
    }
    if (read instanceof Node.Scalar scalar) {
      // A block of text ends in a line break, unless it ends the file.
      return !wanted.isMap()
          && !wanted.isList()
          && !wanted.isNull()
          && StringUtils.stripEnd(wanted.text(), "\n")
              .equals(StringUtils.stripEnd(scalar.text(), "\n"));
    }
    return read instanceof Node.Null ? wanted.isNull() : !wanted.isChanged();
  }
}
