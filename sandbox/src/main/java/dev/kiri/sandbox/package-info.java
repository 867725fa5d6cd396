/** Throwaway servers and the demo that runs kiri against them. */
@NullMarked
package dev.kiri.sandbox;

import org.jspecify.annotations.NullMarked;
