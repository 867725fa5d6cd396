/** YAML and JSON as a tree that keeps every line number and every scalar as typed. */
@NullMarked
package dev.kiri.contracts.yaml;

import org.jspecify.annotations.NullMarked;
