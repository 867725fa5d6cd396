/** Push, verify and undo, with the guards that stand before every write. */
@NullMarked
package dev.kiri.executor.plan;

import org.jspecify.annotations.NullMarked;
