/** Tries each kind of annotation on a scratch table, and takes it off again. */
@NullMarked
package dev.kiri.executor.probe;

import org.jspecify.annotations.NullMarked;
