/** Governance questions that neither the contracts nor the catalog can answer alone. */
@NullMarked
package dev.kiri.graph.check;

import org.jspecify.annotations.NullMarked;
