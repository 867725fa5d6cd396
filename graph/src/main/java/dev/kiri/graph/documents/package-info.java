/** The graph as a folder of Markdown documents. */
@NullMarked
package dev.kiri.graph.documents;

import org.jspecify.annotations.NullMarked;
