package dev.kiri.planner;

import org.jspecify.annotations.Nullable;

/**
 * Who last set or removed a tag, and when. A catalog may tell only one of the two.
 *
 * @param at in UTC, such as {@code 2026-03-01T09:30:00Z}
 */
public record TagEdit(@Nullable String by, @Nullable String at) {}
