/** From a live table to the asset that describes it as it is. */
@NullMarked
package dev.kiri.planner.adopt;

import org.jspecify.annotations.NullMarked;
