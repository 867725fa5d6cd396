/** What commands print, for people and for programs. */
@NullMarked
package dev.kiri.cli.report;

import org.jspecify.annotations.NullMarked;
