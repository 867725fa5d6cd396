/** Which objects a run is about. */
@NullMarked
package dev.kiri.executor.scope;

import org.jspecify.annotations.NullMarked;
