package dev.kiri.graph.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.kiri.graph.Estate;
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
import java.util.stream.Stream;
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

  /** Writes the files, and gives the statements that load them, with a prefix before each path. */
  public static List<String> writeTables(PropertyGraph graph, Path folder, String prefix)
      throws IOException {
    Files.createDirectories(folder.resolve("nodes"));
    Files.createDirectories(folder.resolve("edges"));
    List<String> statements = new ArrayList<>();
    for (PropertyGraph.Nodes nodes : graph.nodes()) {
      String label = nodes.label().name();
      List<CsvColumn> headings = headings(nodes.label().properties(), "id");
      String file = "nodes/%s.csv".formatted(label);
      writeFile(folder.resolve(file), headings, nodes.rowsById().values());
      statements.add(LoadScript.createNodes(label, headings, "id"));
      if (!nodes.rowsById().isEmpty()) {
        statements.add(LoadScript.copy(label, headings, prefix + file));
      }
    }
    for (PropertyGraph.Edges edges : graph.edges()) {
      Relationship<?> sort = edges.relationship();
      List<CsvColumn> headings = headings(sort.properties(), "from", "to");
      statements.add(LoadScript.createEdges(sort.name(), sort.ends(), headings(sort.properties())));
      for (Relationship.Ends ends : sort.ends()) {
        String file = "edges/%s-%s-%s.csv".formatted(ends.from(), sort.name(), ends.to());
        List<List<@Nullable Object>> rows = requireNonNull(edges.rows().get(ends));
        writeFile(folder.resolve(file), headings, rows);
        if (!rows.isEmpty()) {
          statements.add(LoadScript.copyEdges(sort.name(), ends, headings, prefix + file));
        }
      }
    }
    return statements;
  }

  private static List<CsvColumn> headings(List<? extends Property<?>> properties, String... ids) {
    return Stream.concat(
            Stream.of(ids).map(id -> new CsvColumn(id, Property.Type.STRING.name())),
            properties.stream()
                .map(property -> new CsvColumn(property.name(), property.type().name())))
        .toList();
  }

  private static void writeFile(
      Path file, List<CsvColumn> headings, Collection<List<@Nullable Object>> rows)
      throws IOException {
    try (Writer out =
            new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file), UTF_8));
        CSVPrinter csv = Cells.FORMAT.print(out)) {
      csv.printRecord(headings.stream().map(CsvColumn::name));
      for (List<@Nullable Object> row : rows) {
        Cells.store(csv, row, headings);
      }
    }
  }
}
