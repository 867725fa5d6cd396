/**
 * A stand-in for a Databricks workspace, built from the API's documentation. What passes here has
 * not thereby been shown to pass on Databricks.
 */
@NullMarked
package dev.kiri.sandbox.databricks;

import org.jspecify.annotations.NullMarked;
