/** How assets are named, found by name, linked to each other and placed in a catalog. */
@NullMarked
package dev.kiri.contracts.naming;

import org.jspecify.annotations.NullMarked;
