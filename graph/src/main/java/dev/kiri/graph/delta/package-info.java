/** The rows of Delta tables, masked by their marks. Needs the full archive. */
@NullMarked
package dev.kiri.graph.delta;

import org.jspecify.annotations.NullMarked;
