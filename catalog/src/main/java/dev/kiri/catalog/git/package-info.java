/** The contracts as they were at a merge base. */
@NullMarked
package dev.kiri.catalog.git;

import org.jspecify.annotations.NullMarked;
