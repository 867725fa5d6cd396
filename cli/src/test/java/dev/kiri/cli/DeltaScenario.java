package dev.kiri.cli;

import static dev.kiri.cli.DeltaFolder.field;
import static dev.kiri.cli.DeltaFolder.metadata;
import static dev.kiri.cli.DeltaFolder.protocol;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A project whose target has one Delta table, {@code t}, for a test to fill. */
abstract class DeltaScenario {
  @TempDir
  Path project;

  @TempDir
  Path bucket;

  Lakehouse lake;
  DeltaFolder delta;

  @BeforeEach
  void registerAnEmptyFolder() throws IOException {
    lake = new Lakehouse(bucket);
    delta = new DeltaFolder(bucket.resolve("my tables/t"));
    lake.table.put("storage_location", delta.root.toUri().toString());
    Files.createDirectory(project.resolve("contracts"));
    useTarget("unity-oss");
  }

  @AfterEach
  void stop() {
    lake.close();
  }

  void useTarget(String type) throws IOException {
    Files.writeString(project.resolve("kiri.yml"), """
        name: shop
        default_target: test
        targets:
          test:
            type: %s
            host: %s
            token: ${CATALOG_TOKEN}
            catalog: shop
            schema: sales
        """.formatted(type, lake.url()));
  }

  /** Columns id, email and city, and two rows in one city. */
  void writePeople() throws IOException {
    Stream.of("id", "email", "city")
        .forEach(name -> lake.table
            .withArray("columns")
            .addObject()
            .put("name", name)
            .put("type_text", "string"));
    delta.commit(
        protocol(),
        metadata(
            Map.of(),
            List.of("city"),
            field("id", "long"),
            field("email", "string"),
            field("city", "string")),
        delta.add(
            "city=Oslo/a.parquet",
            "optional int64 id; optional binary email (STRING);",
            Map.of("city", "Oslo"),
            2,
            (row, at) -> row.append("id", at + 1L).append("email", "team" + at + "@example.com")));
  }

  /** A row with a value of each type, then one of nulls. */
  void writeEveryType() throws IOException {
    delta.commit(
        protocol("timestampNtz"),
        metadata(
            Map.of(),
            List.of(),
            field("yes", "boolean"),
            field("b", "byte"),
            field("s", "short"),
            field("i", "integer"),
            field("l", "long"),
            field("f", "float"),
            field("d", "double"),
            field("price", "decimal(18,2)"),
            field("text", "string"),
            field("bytes", "binary"),
            field("day", "date"),
            field("at", "timestamp"),
            field("wall", "timestamp_ntz"),
            field("list", "{\"type\":\"array\",\"elementType\":\"date\",\"containsNull\":true}"),
            field(
                "map",
                "{\"type\":\"map\",\"keyType\":\"string\",\"valueType\":\"long\",\"valueContainsNull\":true}"),
            field("nest", "{\"type\":\"struct\",\"fields\":[" + field("x", "integer") + "]}")),
        delta.add("a.parquet", """
            optional boolean yes; optional int32 b (INTEGER(8,true)); optional int32 s (INTEGER(16,true));
            optional int32 i; optional int64 l; optional float f; optional double d;
            optional int64 price (DECIMAL(18,2)); optional binary text (STRING); optional binary bytes;
            optional int32 day (DATE); optional int64 at (TIMESTAMP(MICROS,true));
            optional int64 wall (TIMESTAMP(MICROS,false));
            optional group list (LIST) { repeated group list { optional int32 element (DATE); } }
            optional group map (MAP) { repeated group key_value { required binary key (STRING); optional int64 value; } }
            optional group nest { optional int32 x; }
            """, Map.of(), 2, (row, at) -> {
          if (at == 0) {
            row.append("yes", true)
                .append("b", -128)
                .append("s", 300)
                .append("i", 7)
                .append("l", Long.MIN_VALUE)
                .append("f", 0.1f)
                .append("d", 1e-300)
                .append("price", -5L)
                .append("text", "'å\",\r\n\\")
                .append("bytes", Binary.fromConstantByteArray(new byte[] {0, -1}))
                .append("day", -1)
                .append("at", -1L)
                .append("wall", 60_000_000L);
            row.addGroup("list").addGroup("list").append("element", 1);
            row.addGroup("map").addGroup("key_value").append("key", "k").append("value", 2L);
            row.addGroup("nest").append("x", 3);
          }
        }));
  }

  void createWithIds(String... features) throws IOException {
    delta.commit(protocol(features), metadata(Map.of(), List.of(), field("id", "long")));
  }

  ObjectNode ids(String file, long first, int count) throws IOException {
    return delta.add(
        file, "optional int64 id;", Map.of(), count, (row, at) -> row.append("id", first + at));
  }

  Invocation kiri(int exitCode, String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Map<String, String> environment = Map.of(
        "HOME",
        project.toString(),
        "CATALOG_TOKEN",
        "catalog-token",
        "KIRI_STORAGE_ENDPOINT",
        lake.url());
    int exited = Kiri.run(
        List.of(arguments), environment, project, new PrintWriter(out), new PrintWriter(err));
    assertThat(exited).as("%s%s", err, out).isEqualTo(exitCode);
    assertThat(err.toString() + out).doesNotContain(Lakehouse.SECRET, "has a bug");
    return new Invocation(exited, out.toString(), err.toString());
  }

  /** The rows as CSV lines, without quotes or the header. */
  List<String> scan(String... options) {
    return lines(kiri(
        0,
        Stream.concat(Stream.of("graph", "scan", "t", "--format=csv"), Stream.of(options))
            .toArray(String[]::new)));
  }

  List<String> query(String cypher) {
    return lines(kiri(0, "graph", "query", cypher, "--format=csv"));
  }

  String refusal(int exitCode) {
    return kiri(exitCode, "graph", "scan", "t").err();
  }

  /** The bytes of each of kiri's own files. */
  List<String> localState() throws IOException {
    try (Stream<Path> tree = Files.walk(project.resolve(".kiri"))) {
      List<String> contents = new ArrayList<>();
      for (Path file : tree.filter(Files::isRegularFile).toList()) {
        contents.add(new String(Files.readAllBytes(file), UTF_8));
      }
      return contents;
    }
  }

  private static List<String> lines(Invocation run) {
    return run.out().replace("\"", "").lines().skip(1).toList();
  }
}
