/**
 * Reads a table's files from a disk or, with the catalog's temporary credentials, from cloud
 * storage.
 */
@NullMarked
package dev.kiri.targets.storage;

import org.jspecify.annotations.NullMarked;
