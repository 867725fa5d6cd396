/** What a kind of target implements. */
@NullMarked
package dev.kiri.targets.provider;

import org.jspecify.annotations.NullMarked;
