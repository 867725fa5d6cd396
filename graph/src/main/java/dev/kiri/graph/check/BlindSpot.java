package dev.kiri.graph.check;

/**
 * Why a check sees only part of an estate, or none of it.
 *
 * @param unread false if the target has no such source, so that no pull would help, or if the
 *     project can do without it
 */
public record BlindSpot(String reason, boolean unread) {}
