package dev.kiri.contracts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Damages a file the way careless edits do. */
public final class Mutations {
  private static final List<String> PIECES = List.of(
      "",
      "null",
      "[]",
      "{}",
      "[a, [b]]",
      "{a: {b: c}}",
      "''",
      "&x a",
      "*x",
      "!tag a",
      "- ",
      ": ",
      "\t",
      "\"",
      "'",
      "<<: ",
      "---\n",
      "${",
      "${A}",
      "\"\\ud800\"",
      "\"\\UFFFFFFFF\"",
      "\"\\x",
      "|9",
      ".",
      "%YAML 9.9\n",
      "? ",
      "😀",
      "\r",
      "\0",
      "@",
      "[null]",
      "!<%ff> a",
      "a.b.c.d",
      ",");

  private Mutations() {}

  public static byte[] mutate(String text, Random random) {
    List<String> lines = new ArrayList<>(text.lines().toList());
    for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
      int at = random.nextInt(lines.size());
      String line = lines.get(at);
      String piece = PIECES.get(random.nextInt(PIECES.size()));
      int cut = random.nextInt(line.length() + 1);
      lines.set(
          at,
          switch (random.nextInt(8)) {
            case 0 -> "";
            case 1 -> lines.get(random.nextInt(lines.size()));
            case 2 -> line.substring(0, cut) + piece + line.substring(cut);
            case 3 -> line.substring(0, cut);
            default -> line.substring(0, line.indexOf(':') + 1) + " " + piece;
          });
    }
    byte[] bytes = String.join("\n", lines).getBytes(UTF_8);
    if (random.nextInt(20) == 0) {
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
    }
    return bytes;
  }
}
