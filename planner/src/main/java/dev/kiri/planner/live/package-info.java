/** What the planner needs of a catalog. Each kind of catalog implements this elsewhere. */
@NullMarked
package dev.kiri.planner.live;

import org.jspecify.annotations.NullMarked;
