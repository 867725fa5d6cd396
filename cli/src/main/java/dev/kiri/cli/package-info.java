/** The entry point. */
@NullMarked
package dev.kiri.cli;

import org.jspecify.annotations.NullMarked;
