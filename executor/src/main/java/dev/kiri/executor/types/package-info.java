/** SQL type names as Spark and Unity Catalog write them. */
@NullMarked
package dev.kiri.executor.types;

import org.jspecify.annotations.NullMarked;
