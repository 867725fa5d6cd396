package dev.kiri.graph.model;

import java.util.List;

/** A sort of edge, and the labels that it may join. */
public record Relationship<T>(
    String name, String meaning, List<Ends> ends, List<Property<T>> properties) {
  /** The names of two labels. */
  public record Ends(String from, String to) {}
}
