/** Finds and reads contracts in the Open Data Contract Standard, version 3. */
@NullMarked
package dev.kiri.contracts.odcs;

import org.jspecify.annotations.NullMarked;
