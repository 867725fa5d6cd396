/** Which tables a run is about. */
@NullMarked
package dev.kiri.planner.scope;

import org.jspecify.annotations.NullMarked;
