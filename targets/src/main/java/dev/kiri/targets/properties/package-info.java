/** Tags and lineage kept in table properties, for catalogs that have neither. */
@NullMarked
package dev.kiri.targets.properties;

import org.jspecify.annotations.NullMarked;
