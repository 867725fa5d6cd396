/** Tries each kind of annotation on a scratch table, and takes it off again. */
@NullMarked
package dev.kiri.targets.probe;

import org.jspecify.annotations.NullMarked;
