/** The open-source Unity Catalog server, where tags and lineage live in table properties. */
@NullMarked
package dev.kiri.targets.unity;

import org.jspecify.annotations.NullMarked;
