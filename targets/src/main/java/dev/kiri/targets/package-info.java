/** The list of targets, each of which is one package below this one. */
@NullMarked
package dev.kiri.targets;

import org.jspecify.annotations.NullMarked;
