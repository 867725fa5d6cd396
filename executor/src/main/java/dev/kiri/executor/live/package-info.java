/** What the engine asks of a live catalog. */
@NullMarked
package dev.kiri.executor.live;

import org.jspecify.annotations.NullMarked;
