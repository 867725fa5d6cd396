/** Works out who can read a column, from grants, groups and policies. */
@NullMarked
package dev.kiri.planner.access;

import org.jspecify.annotations.NullMarked;
