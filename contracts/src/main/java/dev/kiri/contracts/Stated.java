package dev.kiri.contracts;

/**
 * A value and the contract line that states it or, if it comes from elsewhere, that it applies to.
 */
public record Stated(String value, int line) {}
