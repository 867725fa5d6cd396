/** Iceberg REST catalogs, where comments are field docs and the rest lives in table properties. */
@NullMarked
package dev.kiri.targets.iceberg;

import org.jspecify.annotations.NullMarked;
