/** The commands. Each parses, calls and prints. */
@NullMarked
package dev.kiri.cli.command;

import org.jspecify.annotations.NullMarked;
