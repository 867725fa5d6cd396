/**
 * The values that planning speaks in: keys, changes, findings and calls. Nothing in this module
 * does I/O.
 */
@NullMarked
package dev.kiri.planner;

import org.jspecify.annotations.NullMarked;
