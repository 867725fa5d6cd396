package dev.kiri.graph.neo4j;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kiri.catalog.Digests;
import dev.kiri.contracts.naming.Names;
import java.util.HexFormat;

/** How neocarta spells the parts of an id. */
final class Ids {
  private Ids() {}

  static String name(String name) {
    return Names.fold(name).replace(' ', '_').replace('-', '_');
  }

  static String hash(String value) {
    return HexFormat.of().formatHex(Digests.of("MD5", value.getBytes(UTF_8)));
  }
}
