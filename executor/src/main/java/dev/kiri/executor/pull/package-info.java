/** Reading a live catalog whole, for the graph. */
@NullMarked
package dev.kiri.executor.pull;

import org.jspecify.annotations.NullMarked;
