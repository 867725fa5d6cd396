package dev.kiri.sandbox.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kiri.sandbox.fixture.KiriProcess;
import dev.kiri.sandbox.fixture.LiveCatalog;
import dev.kiri.sandbox.fixture.ShopScenario;
import dev.kiri.sandbox.unity.UnityCatalog;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What goes wrong on the machine that kiri runs on. */
class LocalFaultsTest extends ShopScenario {
  private static final Path FULL_DISK = Path.of("/dev/full");

  @Override
  protected LiveCatalog newCatalog() {
    return new UnityCatalog();
  }

  @Test
  void aPlanThatCannotBeWrittenOutIsAnError() throws IOException {
    assumeTrue(Files.exists(FULL_DISK));
    Process process = project
        .process("catalog push")
        .redirectErrorStream(false)
        .redirectOutput(FULL_DISK.toFile())
        .redirectError(ProcessBuilder.Redirect.PIPE)
        .start();

    assertThat(new String(process.getErrorStream().readAllBytes(), UTF_8))
        .contains("cannot write to standard output")
        .doesNotContain("\tat ");
    assertThat(process.onExit().join().exitValue()).isEqualTo(2);
  }

  @Test
  void aReceiptThatCannotBeWrittenOutDoesNotClaimThatNothingWasWritten() {
    assumeTrue(Files.exists(FULL_DISK));

    assertThat(project.push("-o", FULL_DISK.toString()).exits(1).err())
        .contains("may have been applied", ".kiri/runs");
  }

  @Test
  void aReaderThatStopsEarlyDoesNotStopAPush() throws IOException {
    Process process = project
        .process("catalog push --no-dry-run")
        .redirectErrorStream(false)
        .redirectOutput(ProcessBuilder.Redirect.PIPE)
        .start();
    process.getInputStream().close();

    assertThat(process.onExit().join().exitValue()).isZero();
    assertInStep();
  }

  @Test
  void anImportKilledMidwayLeavesTheEarlierOneAndIsFinishedByTheNext()
      throws IOException, InterruptedException {
    project.kiri("catalog import").exits(0);
    String description = "description: " + "Many words. ".repeat(500) + "\n";
    IntStream.range(0, 1_500)
        .forEach(index -> project.write(
            "contracts/more/t" + index + ".yaml", contract("t" + index, "gold", description)));
    File journal = project.root().resolve(".kiri/catalog.sqlite-wal").toFile();
    Process process = project.start("catalog import");
    while (process.isAlive() && journal.length() == 0) {
      Thread.sleep(2);
    }

    assertThat(process.destroyForcibly().waitFor()).isEqualTo(KiriProcess.KILLED);
    assertThat(project.kiri("catalog import").exits(0).err()).contains("Imported 1,503 assets");
  }
}
