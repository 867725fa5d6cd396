/** The graph: what the contracts say and what one target holds, as one value. */
@NullMarked
package dev.kiri.graph;

import org.jspecify.annotations.NullMarked;
