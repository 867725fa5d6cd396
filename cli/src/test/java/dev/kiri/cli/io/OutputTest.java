package dev.kiri.cli.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kiri.executor.work.AtomicFiles;
import java.io.IOException;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputTest {
  @TempDir
  Path folder;

  @Test
  void aFileThatFailsMidwayLeavesTheEarlierOneAndNoDraft() throws IOException {
    Path plan = Files.writeString(folder.resolve("plan.ndjson"), "earlier");

    assertThatThrownBy(() -> AtomicFiles.write(plan, out -> {
          out.write("half");
          out.flush();
          throw new IOException("No space left on device");
        }))
        .hasMessage("cannot write " + plan);

    assertThat(plan).hasContent("earlier");
    assertThat(folder.toFile().list()).containsExactly("plan.ndjson");
  }

  @Test
  void writingStopsQuietlyOnceNobodyReads() {
    // An unconnected pipe refuses every write.
    PrintWriter unread = new PrintWriter(new PipedWriter());
    AtomicInteger lines = new AtomicInteger();

    Output.write(new Console(Map.of(), folder, unread, unread, false, false), null, out -> {
      while (lines.incrementAndGet() < 1_000_000) {
        out.write("one more row\n");
      }
    });

    assertThat(lines).hasValueLessThan(10_000);
  }
}
