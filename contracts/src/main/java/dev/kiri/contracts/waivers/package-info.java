/** The waivers file, waivers.yml: reading it, and adding to it. */
@NullMarked
package dev.kiri.contracts.waivers;

import org.jspecify.annotations.NullMarked;
