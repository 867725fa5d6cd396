package dev.kiri.contracts.odcs;

import dev.kiri.contracts.yaml.Documents;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/**
 * A file that may hold contracts.
 *
 * @param path relative to the project, with forward slashes
 */
public record ContractFile(String path, Path location, BasicFileAttributes attributes) {
  /**
   * Its bytes.
   *
   * @throws InvalidInputException if it is over 16 MB or cannot be read
   */
  public byte[] read() {
    return Documents.load(path, location, attributes.size());
  }
}
