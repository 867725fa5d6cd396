package dev.kiri.graph.model;

import java.util.List;

/** A sort of node. Besides these properties, each node has an {@code id} unique in its label. */
public record Label<T>(String name, String meaning, List<Property<T>> properties) {}
