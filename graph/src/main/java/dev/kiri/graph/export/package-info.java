/**
 * What the exports that update an earlier one share: when they may remove, and what they report.
 */
@NullMarked
package dev.kiri.graph.export;

import org.jspecify.annotations.NullMarked;
