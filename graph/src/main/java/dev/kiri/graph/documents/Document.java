package dev.kiri.graph.documents;

import static java.util.stream.Collectors.joining;

import dev.kiri.catalog.Digests;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.graph.export.Provenance;
import java.util.List;
import java.util.regex.Pattern;

/** A document's file name, the stored {@link Provenance} of its object, and its Markdown. */
record Document(String fileName, String provenance, String body) {
  private static final Pattern PLAIN = Pattern.compile("[a-z0-9_-]+");
  private static final int LONGEST_NAME = 120;

  /**
   * Depends on nothing but the object, and is safe on any file system. A name that had to be
   * changed gets a suffix made from the original, so no two objects share a file.
   */
  static String fileName(ObjectId place) {
    List<String> parts = place.parts();
    String name = String.join(".", parts);
    if (name.length() > LONGEST_NAME || !parts.stream().allMatch(PLAIN.asMatchPredicate())) {
      String readable = parts.stream()
          .map(part -> Names.fold(part).replaceAll("[^a-z0-9_-]+", "_"))
          .collect(joining("."));
      name = readable.substring(0, Math.min(readable.length(), LONGEST_NAME)) + "."
          + Digests.uuid(String.join("\0", parts));
    }
    return place.kind().label() + "." + name + ".md";
  }
}
