/** The project file, kiri.yml. */
@NullMarked
package dev.kiri.contracts.config;

import org.jspecify.annotations.NullMarked;
