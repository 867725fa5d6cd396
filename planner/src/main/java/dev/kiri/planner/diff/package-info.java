/** From one asset and one live table to that table's plan. */
@NullMarked
package dev.kiri.planner.diff;

import org.jspecify.annotations.NullMarked;
