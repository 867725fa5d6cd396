/** Cypher queries on an embedded Kuzu database, which is only ever a cache. */
@NullMarked
package dev.kiri.graph.kuzu;

import org.jspecify.annotations.NullMarked;
