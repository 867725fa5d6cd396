package dev.kiri.catalog;

import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrivateFolderTest {
  @Test
  void aFileSystemWithoutPosixPermissionsIsNoFailure(@TempDir Path temporary) throws IOException {
    try (FileSystem zip =
        FileSystems.newFileSystem(temporary.resolve("a.zip"), Map.of("create", "true"))) {
      Path folder = Files.createDirectory(zip.getPath(".kiri"));

      assertThatCode(() -> PrivateFolder.restrict(folder)).doesNotThrowAnyException();
    }
  }
}
