/** Proposes PII marks from tags, names and lineage, without reading a row. */
@NullMarked
package dev.kiri.graph.classify;

import org.jspecify.annotations.NullMarked;
