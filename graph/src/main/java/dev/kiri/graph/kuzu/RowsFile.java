package dev.kiri.graph.kuzu;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.kiri.contracts.RecordJson;
import dev.kiri.contracts.UsageException;
import dev.kiri.graph.csv.Cells;
import dev.kiri.graph.csv.CsvColumn;
import dev.kiri.graph.csv.LoadScript;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** One label's copied rows: a line of JSON that describes them, and then CSV. */
record RowsFile(Path path) {
  private static final ObjectMapper JSON = RecordJson.mapper();

  /** The first line. The id is new for each copy. */
  record Header(String id, CopiedLabel label) {}

  /** Gives the number of rows, once they are on disk. */
  long write(CopiedLabel label, Iterator<List<@Nullable Object>> rows) throws IOException {
    try (FileChannel channel =
            FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        Writer out =
            new BufferedWriter(new OutputStreamWriter(Channels.newOutputStream(channel), UTF_8));
        CSVPrinter csv = Cells.FORMAT.print(out)) {
      out.write(JSON.writeValueAsString(new Header(UUID.randomUUID().toString(), label)) + "\n");
      long count = 0;
      while (rows.hasNext()) {
        csv.print(++count);
        Cells.store(csv, rows.next(), label.fields());
      }
      csv.flush();
      channel.force(true);
      return count;
    }
  }

  String id() {
    try (BufferedReader in = Files.newBufferedReader(path)) {
      return header(in).id();
    } catch (IOException failure) {
      throw unreadable(failure);
    }
  }

  void loadInto(Kuzu kuzu) {
    try (TemporaryFolder scratch = TemporaryFolder.forKuzu();
        BufferedReader in = Files.newBufferedReader(path)) {
      CopiedLabel label = header(in).label();
      Path csv = scratch.folder().resolve("rows.csv");
      try (Writer out = Files.newBufferedWriter(csv)) {
        Cells.FORMAT.printRecord(
            out, label.headings().stream().map(CsvColumn::name).toArray());
        in.transferTo(out);
      }
      kuzu.execute(LoadScript.createNodes(label.name(), label.headings(), label.key()));
      kuzu.execute(LoadScript.copy(label.name(), label.headings(), csv.toString()));
    } catch (IOException failure) {
      throw unreadable(failure);
    }
  }

  UsageException damaged() {
    return new UsageException(
        "the copied rows in %s cannot be loaded; copy the table again, or delete the file"
            .formatted(path));
  }

  private static Header header(BufferedReader in) throws IOException {
    return JSON.readValue(requireNonNullElse(in.readLine(), ""), Header.class);
  }

  private RuntimeException unreadable(IOException failure) {
    return failure instanceof JsonProcessingException
        ? damaged()
        : new UncheckedIOException("cannot read " + path, failure);
  }
}
