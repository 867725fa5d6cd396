/** Following flows upstream and downstream. */
@NullMarked
package dev.kiri.graph.lineage;

import org.jspecify.annotations.NullMarked;
