package dev.kiri.graph.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.kiri.graph.Estate;
import dev.kiri.graph.csv.LoadScript.Heading;
import dev.kiri.graph.model.Projection;
import dev.kiri.graph.model.Property;
import dev.kiri.graph.model.PropertyGraph;
import dev.kiri.graph.model.Relationship;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** Writes a file for each label and for each pair of labels that a relationship joins. */
public final class CsvExport {
  public static final String SCRIPT = "load.cypher";

  private CsvExport() {}

  /**
   * Writes {@code nodes/}, {@code edges/} and a script to be run from the folder. Every file is
   * written each time, so none keeps rows of an earlier export.
   */
  public static void write(Estate estate, Path folder) {
    try {
      // Without its script, an export that was cut short cannot pass for a whole one.
      Files.deleteIfExists(folder.resolve(SCRIPT));
      List<String> statements = writeTables(Projection.of(estate), folder, "");
      Files.writeString(folder.resolve(SCRIPT), String.join(";\n", statements) + ";\n");
    } catch (IOException failure) {
      throw new UncheckedIOException("cannot write to " + folder, failure);
    }
  }

  /** Writes the files, and gives the statements that load them from any working directory. */
  public static List<String> stage(PropertyGraph graph, Path folder) throws IOException {
    return writeTables(graph, folder, folder.toAbsolutePath() + "/");
  }

  private static List<String> writeTables(PropertyGraph graph, Path folder, String prefix)
      throws IOException {
    Files.createDirectories(folder.resolve("nodes"));
    Files.createDirectories(folder.resolve("edges"));
    List<String> statements = new ArrayList<>();
    for (PropertyGraph.Nodes nodes : graph.nodes()) {
      String file = "nodes/%s.csv".formatted(nodes.label().name());
      writeFile(
          folder.resolve(file),
          LoadScript.headings(nodes.label()),
          nodes.rowsById().values());
      statements.add(LoadScript.create(nodes.label()));
      if (!nodes.rowsById().isEmpty()) {
        statements.add(LoadScript.copy(nodes.label(), prefix + file));
      }
    }
    for (PropertyGraph.Edges edges : graph.edges()) {
      Relationship<?> relationship = edges.relationship();
      statements.add(LoadScript.create(relationship));
      for (Relationship.Ends ends : relationship.ends()) {
        String file = "edges/%s-%s-%s.csv".formatted(ends.from(), relationship.name(), ends.to());
        List<List<@Nullable Object>> rows = requireNonNull(edges.rows().get(ends));
        writeFile(folder.resolve(file), LoadScript.headings(relationship), rows);
        if (!rows.isEmpty()) {
          statements.add(LoadScript.copy(relationship, ends, prefix + file));
        }
      }
    }
    return statements;
  }

  private static void writeFile(
      Path file, List<Heading> headings, Collection<List<@Nullable Object>> rows)
      throws IOException {
    try (Writer out =
            new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file), UTF_8));
        CSVPrinter csv = Cells.FORMAT.print(out)) {
      csv.printRecord(
          headings.stream().map(heading -> Cells.inert(heading.name())).toList());
      for (List<@Nullable Object> row : rows) {
        for (int at = 0; at < row.size(); at++) {
          csv.print(cell(row.get(at), headings.get(at).type()));
        }
        csv.println();
      }
    }
  }

  /** Kuzu reads even a quoted empty cell as null, so empty text is a lone apostrophe. */
  private static @Nullable Object cell(@Nullable Object value, Property.Type type) {
    if (value == null || type != Property.Type.STRING) {
      return value;
    }
    return value.toString().isEmpty() ? "'" : Cells.inert(value.toString());
  }
}
