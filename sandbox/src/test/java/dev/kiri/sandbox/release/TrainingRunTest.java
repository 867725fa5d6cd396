package dev.kiri.sandbox.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kiri.sandbox.fixture.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrainingRunTest {
  /** Fails when kiri starts to need an answer that the canned catalog does not give. */
  @Test
  void leavesAClassDataArchive(@TempDir Path folder) throws IOException, InterruptedException {
    Path jar = Checkout.ROOT.resolve("cli/target/lib/kiri.jar");
    assumeTrue(Files.exists(jar), "kiri is not packaged");
    Path log = folder.resolve("training.log");

    int exitCode = new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            Checkout.ROOT
                .resolve("sandbox/src/main/java/dev/kiri/sandbox/TrainingRun.java")
                .toString(),
            jar.toString(),
            folder.toString())
        .redirectErrorStream(true)
        .redirectOutput(log.toFile())
        .start()
        .waitFor();

    assertThat(exitCode).as(Files.readString(log)).isZero();
    assertThat(folder.resolve("kiri.jsa")).isNotEmptyFile();
  }
}
