/** Changes contracts in place, and leaves every other byte as it is. */
@NullMarked
package dev.kiri.contracts.editing;

import org.jspecify.annotations.NullMarked;
