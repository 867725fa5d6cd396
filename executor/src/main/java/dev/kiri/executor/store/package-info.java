/** What the engine keeps between runs, and the rules for what a run replaces of it. */
@NullMarked
package dev.kiri.executor.store;

import org.jspecify.annotations.NullMarked;
