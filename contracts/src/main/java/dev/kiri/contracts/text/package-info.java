/** Keeps users' text as text wherever it is shown. */
@NullMarked
package dev.kiri.contracts.text;

import org.jspecify.annotations.NullMarked;
