/** Finds tables, columns and models by their words and by their meaning. */
@NullMarked
package dev.kiri.graph.search;

import org.jspecify.annotations.NullMarked;
