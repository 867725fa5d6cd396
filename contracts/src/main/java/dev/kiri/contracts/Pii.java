package dev.kiri.contracts;

import java.util.List;

/**
 * Says that a table or column holds personal data.
 *
 * @param categories sorted, lower case and distinct; empty where the contract names none
 */
public record Pii(List<String> categories, boolean directIdentifier, int line) {
  public Pii {
    categories = List.copyOf(categories);
  }
}
