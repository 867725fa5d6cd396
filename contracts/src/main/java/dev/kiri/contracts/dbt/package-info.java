/** Reads the manifest that dbt writes of a project. */
@NullMarked
package dev.kiri.contracts.dbt;

import org.jspecify.annotations.NullMarked;
