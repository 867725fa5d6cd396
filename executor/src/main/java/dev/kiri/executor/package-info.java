/** Runs the planner over a live catalog, and applies what it planned. */
@NullMarked
package dev.kiri.executor;

import org.jspecify.annotations.NullMarked;
