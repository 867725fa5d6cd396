/** Which findings a waiver covers. */
@NullMarked
package dev.kiri.planner.waiver;

import org.jspecify.annotations.NullMarked;
