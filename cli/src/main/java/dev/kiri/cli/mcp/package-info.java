/** The look-ups, served to agents over the Model Context Protocol. */
@NullMarked
package dev.kiri.cli.mcp;

import org.jspecify.annotations.NullMarked;
