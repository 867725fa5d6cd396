/** What a pull reads from a live catalog. */
@NullMarked
package dev.kiri.planner.observed;

import org.jspecify.annotations.NullMarked;
