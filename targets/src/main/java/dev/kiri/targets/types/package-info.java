/** SQL type names as Spark and Unity Catalog write them. */
@NullMarked
package dev.kiri.targets.types;

import org.jspecify.annotations.NullMarked;
