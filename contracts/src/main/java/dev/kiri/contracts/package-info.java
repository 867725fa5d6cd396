/** What contracts say, as validated records that remember their file and line. */
@NullMarked
package dev.kiri.contracts;

import org.jspecify.annotations.NullMarked;
