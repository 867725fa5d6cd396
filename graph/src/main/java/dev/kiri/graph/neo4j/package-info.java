/** The graph in Neo4j, with neocarta's labels and ids. */
@NullMarked
package dev.kiri.graph.neo4j;

import org.jspecify.annotations.NullMarked;
