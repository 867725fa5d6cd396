package dev.kiri.contracts.yaml;

import java.util.List;
import java.util.Map;

/** A value in a document. An alias shares the node of its anchor. */
sealed interface Node {
  Node NULL = new Null();

  /** A null, or nothing at all. */
  record Null() implements Node {}

  /** Text, a number, a date or a boolean, as typed. */
  record Scalar(String text) implements Node {}

  /** A scalar whose meaning needs another program, as in {@code !include other.yaml}. */
  record Tagged() implements Node {}

  record Sequence(List<Child> items) implements Node {}

  record Mapping(Map<String, Child> entries) implements Node {}

  /** A node and the line of the key or list item that holds it. */
  record Child(Node node, int line) {}
}
