/** Wires the modules together for one command. */
@NullMarked
package dev.kiri.cli.run;

import org.jspecify.annotations.NullMarked;
