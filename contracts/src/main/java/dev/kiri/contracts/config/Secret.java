package dev.kiri.contracts.config;

/** A credential that cannot be printed by accident. */
public record Secret(String reveal) {
  @Override
  public String toString() {
    return "***";
  }
}
