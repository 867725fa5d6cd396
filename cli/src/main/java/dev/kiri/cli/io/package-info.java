/** The process's streams, terminal and output files. */
@NullMarked
package dev.kiri.cli.io;

import org.jspecify.annotations.NullMarked;
