package dev.kiri.contracts;

/**
 * A tag as the contract spells it.
 *
 * @param value empty for a key-only tag; the values of a repeated key, sorted and comma-joined
 */
public record Tag(String key, String value, int line) {}
