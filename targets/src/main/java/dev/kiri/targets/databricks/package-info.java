/** Managed Databricks: real tags, comments through SQL, and lineage through external metadata. */
@NullMarked
package dev.kiri.targets.databricks;

import org.jspecify.annotations.NullMarked;
