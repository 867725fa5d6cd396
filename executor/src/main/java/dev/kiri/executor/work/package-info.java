/** Threads and temporary files, which keep a run quick and its memory flat. */
@NullMarked
package dev.kiri.executor.work;

import org.jspecify.annotations.NullMarked;
