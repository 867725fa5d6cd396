/** The graph as CSV files, with a script that loads them. */
@NullMarked
package dev.kiri.graph.csv;

import org.jspecify.annotations.NullMarked;
