/** The estate as labelled nodes and edges with typed properties. */
@NullMarked
package dev.kiri.graph.model;

import org.jspecify.annotations.NullMarked;
