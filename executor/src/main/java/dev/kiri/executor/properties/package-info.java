/** Tags and lineage kept in table properties, for catalogs that have neither. */
@NullMarked
package dev.kiri.executor.properties;

import org.jspecify.annotations.NullMarked;
