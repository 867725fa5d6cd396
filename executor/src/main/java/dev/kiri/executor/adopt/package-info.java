/** Contracts for the objects that have none. */
@NullMarked
package dev.kiri.executor.adopt;

import org.jspecify.annotations.NullMarked;
