/** Who can read what in an estate. */
@NullMarked
package dev.kiri.graph.access;

import org.jspecify.annotations.NullMarked;
