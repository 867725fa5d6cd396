/** Checks a target without writing to it. */
@NullMarked
package dev.kiri.executor.doctor;

import org.jspecify.annotations.NullMarked;
