package dev.kiri.graph.neo4j;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kiri.contracts.naming.Names;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** How neocarta spells the parts of an id. */
final class Ids {
  private Ids() {}

  static String name(String name) {
    return Names.fold(name).replace(' ', '_').replace('-', '_');
  }

  static String hash(String value) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("MD5").digest(value.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException absent) {
      throw new IllegalStateException(absent);
    }
  }
}
