package dev.kiri.graph.kuzu;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.text.Printable;
import dev.kiri.graph.csv.Cells;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/**
 * One target's copied rows, kept apart from its metadata: a file for each label, with a line of
 * JSON and then CSV. Kuzu is loaded from these, and never holds the only copy.
 */
public final class CopiedNodes {
  private static final String SUFFIX = ".rows";
  private static final ObjectMapper JSON = new ObjectMapper();

  /** The first line of a file. The id is new for each copy. */
  record Header(String id, CopiedLabel label) {}

  private final Path folder;

  public CopiedNodes(Path root, String target) {
    this.folder = GraphCache.folderOf(root, target);
  }

  /**
   * Replaces a label's nodes, but only once Kuzu has been seen to take every row. Gives their
   * number.
   */
  public long replace(CopiedLabel label, Iterator<List<@Nullable Object>> rows) {
    try (FileChannel lock = FileChannel.open(
        Files.createDirectories(folder).resolve("lock"),
        StandardOpenOption.CREATE,
        StandardOpenOption.WRITE)) {
      lock.lock();
      long count = store(label, rows);
      // The cached graph may hold values that the new copy masks.
      try (Stream<Path> cached = Files.list(Files.createDirectories(cache()))) {
        cached
            .filter(file -> file.toString().endsWith(".kuzu"))
            .forEach(file -> file.toFile().delete());
      }
      return count;
    } catch (IOException failure) {
      throw new UncheckedIOException("cannot store the rows in " + folder, failure);
    } catch (KuzuException refusal) {
      throw new UsageException("nothing was copied into %s: %s"
          .formatted(label.name(), explain(label, String.valueOf(refusal.getMessage()))));
    }
  }

  public boolean isEmpty() {
    return files().isEmpty();
  }

  /** Where a graph with these rows is cached, so that deleting the copies deletes it too. */
  Path cache() {
    return folder.resolve("graph");
  }

  /** Changes with every copy. */
  String fingerprint() {
    return files().stream().map(file -> header(file).id()).collect(joining(" "));
  }

  void loadInto(Kuzu kuzu) {
    for (Path file : files()) {
      try {
        load(file, kuzu);
      } catch (IOException failure) {
        throw new UncheckedIOException("cannot read " + file, failure);
      } catch (KuzuException refusal) {
        throw damaged(file);
      }
    }
  }

  private long store(CopiedLabel label, Iterator<List<@Nullable Object>> rows) throws IOException {
    try (Scratch scratch = Scratch.emptied(folder.resolve("partial"))) {
      Path draft = scratch.folder().resolve("draft");
      long count = write(draft, label, rows);
      try (Kuzu trial = Kuzu.create(scratch.folder().resolve("trial.kuzu"))) {
        load(draft, trial);
      }
      Files.move(
          draft, folder.resolve(Names.fold(label.name()) + SUFFIX), StandardCopyOption.ATOMIC_MOVE);
      return count;
    }
  }

  private List<Path> files() {
    if (Files.notExists(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(SUFFIX)).sorted().toList();
    } catch (IOException failure) {
      throw new UncheckedIOException("cannot read " + folder, failure);
    }
  }

  private static long write(Path file, CopiedLabel label, Iterator<List<@Nullable Object>> rows)
      throws IOException {
    try (FileChannel channel =
            FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        Writer out =
            new BufferedWriter(new OutputStreamWriter(Channels.newOutputStream(channel), UTF_8));
        CSVPrinter csv = Cells.FORMAT.print(out)) {
      out.write(JSON.writeValueAsString(new Header(UUID.randomUUID().toString(), label)) + "\n");
      long count = 0;
      while (rows.hasNext()) {
        List<@Nullable Object> row = rows.next();
        csv.print(++count);
        for (int at = 0; at < row.size(); at++) {
          csv.print(cell(row.get(at), label.fields().get(at)));
        }
        csv.println();
      }
      csv.flush();
      channel.force(true);
      return count;
    }
  }

  /**
   * Kuzu reads even a quoted empty cell as null, so all text gets an apostrophe that loading drops.
   */
  private static @Nullable Object cell(@Nullable Object value, CopiedLabel.Field field)
      throws IOException {
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    if (value == null || !field.type().equals("STRING")) {
      return value;
    }
    return "'" + (value instanceof String text ? text : JSON.writeValueAsString(value));
  }

  private static void load(Path file, Kuzu kuzu) throws IOException {
    // Not under the project: Kuzu would take brackets in its path for a pattern.
    try (Scratch scratch = new Scratch(Files.createTempDirectory("kiri-rows"));
        BufferedReader in = Files.newBufferedReader(file)) {
      CopiedLabel label = parse(in.readLine(), file).label();
      Path csv = scratch.folder().resolve("rows.csv");
      try (Writer out = Files.newBufferedWriter(csv)) {
        in.transferTo(out);
      }
      label.load(csv).forEach(kuzu::execute);
    }
  }

  private static Header header(Path file) {
    try (BufferedReader in = Files.newBufferedReader(file)) {
      return parse(in.readLine(), file);
    } catch (IOException failure) {
      throw new UncheckedIOException("cannot read " + file, failure);
    }
  }

  private static Header parse(@Nullable String line, Path file) {
    try {
      return JSON.readValue(requireNonNullElse(line, ""), Header.class);
    } catch (JsonProcessingException malformed) {
      throw damaged(file);
    }
  }

  private static UsageException damaged(Path file) {
    return new UsageException(
        "the copied rows in %s cannot be loaded; copy the table again, or delete the file"
            .formatted(file));
  }

  private static String explain(CopiedLabel label, String complaint) {
    Matcher duplicate =
        Pattern.compile("(?s)duplicated primary key value (.*), which").matcher(complaint);
    if (duplicate.find()) {
      return "the key '%s' has the duplicate value %s"
          .formatted(label.key(), Printable.cut(duplicate.group(1), 80));
    }
    return complaint.contains("non-null constraint")
        ? "the key '%s' is null in some row".formatted(label.key())
        : Printable.cut(
            complaint.replaceFirst("^[\\w ]+ exception: ", "").replaceAll("\\s+", " "), 300);
  }
}
