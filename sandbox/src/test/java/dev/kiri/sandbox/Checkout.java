package dev.kiri.sandbox;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Where tests find the repository, and the public data beside it. */
final class Checkout {
  static final Path ROOT = Path.of(System.getProperty("kiri.checkout"));
  static final Path EXAMPLE = ROOT.resolve(ExampleEstate.PROJECT);

  private Checkout() {}

  /** A file of public data. The test is skipped where it is absent. */
  static Path shared(String name) {
    Path file = ROOT.resolveSibling("shared").resolve(name);
    assumeTrue(Files.exists(file), () -> file + " is absent");
    return file;
  }
}
