/** The local SQLite catalog: a cache of what the contracts say. */
@NullMarked
package dev.kiri.catalog;

import org.jspecify.annotations.NullMarked;
