/** The graph as one web page that needs no network. */
@NullMarked
package dev.kiri.graph.page;

import org.jspecify.annotations.NullMarked;
