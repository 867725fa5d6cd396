/** Writes ODCS contracts. */
@NullMarked
package dev.kiri.contracts.writing;

import org.jspecify.annotations.NullMarked;
