package dev.kiri.cli;

import static dev.kiri.cli.DeltaFolder.field;
import static dev.kiri.cli.DeltaFolder.metadata;
import static dev.kiri.cli.DeltaFolder.protocol;
import static dev.kiri.cli.DeltaFolder.remove;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeltaScanTest extends DeltaScenario {
  @Test
  void printsEveryType() throws IOException {
    writeEveryType();

    JsonNode rows = kiri(0, "graph", "scan", "shop.sales.t", "--format=json").json();

    assertThat(rows.get(0)).isEqualTo(DeltaFolder.JSON.readTree("""
        {"yes": true, "b": -128, "s": 300, "i": 7, "l": -9223372036854775808, "f": 0.1, "d": 1e-300,
         "price": -0.05, "text": "'å\\",\\r\\n\\\\", "bytes": "AP8=", "day": "1969-12-31",
         "at": "1969-12-31T23:59:59.999999Z", "wall": "1970-01-01T00:01:00",
         "list": ["1970-01-02"], "map": {"k": 2}, "nest": {"x": 3}}
        """));
    assertThat(rows.get(1)).hasSize(16).allMatch(JsonNode::isNull);
  }

  @Test
  void picksRenamesAndLimits() throws IOException {
    writePeople();

    Invocation run =
        kiri(0, "graph", "scan", "sales.t", "--columns", "CITY=town,id", "--limit", "1");

    assertThat(run.out()).isEqualTo("town  id\nOslo  1\n");
    assertThat(run.err()).contains("1 row from version 0 of shop.sales.t");
    assertThat(scan("--columns=city")).containsExactly("Oslo", "Oslo");
    assertThat(scan("--limit=0")).isEmpty();
    assertThat(kiri(2, "graph", "scan", "t", "--columns=emial").err())
        .contains("did you mean 'email'");
    assertThat(kiri(2, "graph", "scan", "t", "--columns=id,city=ID").err()).contains("two columns");
    assertThat(kiri(2, "graph", "scan", "other").err()).contains("no table shop.sales.other");
  }

  @Test
  void takesPartitionValuesFromTheLog() throws IOException {
    Map<String, String> nulls = new HashMap<>();
    Stream.of("day", "at", "place").forEach(column -> nulls.put(column, null));
    delta.commit(
        protocol(),
        metadata(
            Map.of(),
            List.of("day", "at", "place"),
            field("day", "date"),
            field("id", "long"),
            field("at", "timestamp"),
            field("place", "string")),
        delta.add(
            "place=a b%2F+c/a.parquet",
            "optional int64 id;",
            Map.of("day", "2024-02-29", "at", "2024-02-29 01:02:03.000004", "place", "a b/+c"),
            1,
            (row, at) -> row.append("id", 1L)),
        delta.add("b.parquet", "optional int64 id;", nulls, 1, (row, at) -> row.append("id", 2L)));

    assertThat(scan())
        .containsExactlyInAnyOrder("2024-02-29,1,2024-02-29T01:02:03.000004Z,a b/+c", ",2,,");
  }

  @Test
  void readsACheckpointAndTheCommitsAfterIt() throws IOException {
    createWithIds();
    ObjectNode removedLater = ids("b.parquet", 20, 1);
    delta.commit(ids("a.parquet", 10, 2), removedLater);
    delta.commit(ids("c.parquet", 30, 1));
    delta.checkpoint();
    delta.commit(remove(removedLater), ids("d.parquet", 40, 1));

    assertThat(scan()).containsExactlyInAnyOrder("10", "11", "30", "40");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void leavesOutTheRowsOfADeletionVector(boolean inline) throws IOException {
    createWithIds("deletionVectors");
    ObjectNode file = ids("a.parquet", 0, 120_000);
    delta.commit(file);
    delta.commit(remove(file), delta.without(file, inline, 0, 1024, 119_999));

    assertThat(scan())
        .isEqualTo(LongStream.range(1, 119_999)
            .filter(id -> id != 1024)
            .mapToObj(String::valueOf)
            .toList());
  }

  @ParameterizedTest
  @CsvSource({"name,col-1,col-2", "id,other,names"})
  void followsColumnMapping(String mode, String first, String second) throws IOException {
    List<ObjectNode> fields =
        List.of(field("a", "long"), field("b c", "long"), field("part", "string"));
    for (int id = 1; id <= fields.size(); id++) {
      fields
          .get(id - 1)
          .withObject("/metadata")
          .put("delta.columnMapping.id", id)
          .put("delta.columnMapping.physicalName", "col-" + id);
    }
    delta.commit(
        protocol("columnMapping"),
        metadata(
            Map.of("delta.columnMapping.mode", mode),
            List.of("part"),
            fields.toArray(ObjectNode[]::new)),
        delta.add(
            "a.parquet",
            "optional int64 %s = 2; optional int64 %s = 1; optional int64 a = 9;"
                .formatted(second, first),
            Map.of("col-3", "p"),
            1,
            (row, at) -> row.append(first, 1L).append(second, 2L).append("a", 99L)));

    assertThat(scan()).containsExactly("1,2,p");
  }

  @Test
  void readsOlderFilesUnderAWiderSchema() throws IOException {
    delta.commit(
        protocol("typeWidening"),
        metadata(Map.of(), List.of(), field("id", "long"), field("added", "string")),
        delta.add(
            "a.parquet", "optional int32 id;", Map.of(), 1, (row, at) -> row.append("id", 5)));

    assertThat(scan()).containsExactly("5,");
  }

  @ParameterizedTest
  @ValueSource(strings = {"catalogManaged", "catalogOwned-preview", "somethingNew"})
  void refusesAFeatureByName(String feature) throws IOException {
    createWithIds(feature);

    assertThat(refusal(2)).contains(feature);
  }

  @Test
  void refusesAVariantUnlessItIsLeftOut() throws IOException {
    delta.commit(
        protocol("variantType"),
        metadata(Map.of(), List.of(), field("id", "long"), field("v", "variant")),
        ids("a.parquet", 1, 1));

    assertThat(refusal(2)).contains("column 'v' holds the type variant");
    assertThat(scan("--columns=id")).containsExactly("1");
  }

  @Test
  void readsNoFileOutsideTheLocation() throws IOException {
    createWithIds();
    ObjectNode inside = ids("a.parquet", 1, 1);
    inside
        .withObject("/add")
        .put("path", delta.root.resolve("a.parquet").toUri().toString());
    delta.commit(inside);
    assertThat(scan()).containsExactly("1");

    ObjectNode outside = ids("../b.parquet", 2, 1);
    for (String path :
        List.of("../b.parquet", delta.root.resolveSibling("b.parquet").toUri().toString())) {
      outside.withObject("/add").put("path", path);
      delta.commit(outside);
      assertThat(refusal(2)).contains("shallow clone");
      delta.commit(remove(outside));
    }
  }

  @Test
  void failsOnALogOrAFileThatIsMissing() throws IOException {
    assertThat(refusal(3)).contains("no Delta log");

    createWithIds();
    delta.commit(ids("a.parquet", 1, 1));
    delta.commit(ids("b.parquet", 2, 1));
    Files.delete(delta.root.resolve("a.parquet"));
    assertThat(kiri(3, "graph", "scan", "t", "-o", "rows.txt").err())
        .contains("a.parquet is missing");
    assertThat(project.resolve("rows.txt")).doesNotExist();

    Files.delete(delta.commitFile(1));
    assertThat(refusal(3)).contains("cannot read shop.sales.t");
  }

  @ParameterizedTest
  @CsvSource({
    "'',table_type,VIEW,not a Delta table",
    "'',data_source_format,CSV,not a Delta table",
    "/row_filter,function_name,f,row filter",
    "/columns/1/mask,function_name,f,column mask on 'email'",
    "'',storage_location,dbfs:/mnt/t,location is not supported",
    "'',storage_location,file://server/t,no absolute path on this machine"
  })
  void refusesWhatTheFilesCannotAnswer(String object, String field, String value, String reason)
      throws IOException {
    writePeople();
    useTarget("databricks");
    lake.table.withObject(JsonPointer.compile(object)).put(field, value);

    assertThat(kiri(2, "graph", "scan", "t", "--reveal").err()).contains(reason);
  }

  @ParameterizedTest
  @ValueSource(strings = {"s3://lake", "gs://lake", "abfss://lake@account.dfs.core.windows.net"})
  void readsCloudStorageWithLentCredentials(String store) throws IOException {
    createWithIds("deletionVectors");
    ObjectNode file = ids("k=a b+c/a.parquet", 1, 3);
    delta.commit(file);
    delta.checkpoint();
    delta.commit(remove(file), delta.without(file, false, 1));
    delta.commit(ids("b.parquet", 8, 1));
    lake.table.put("storage_location", store + "/my tables/t/");
    assertThat(refusal(3)).contains("the catalog lends no");

    lendCredentials();
    assertThat(scan("--verbose")).containsExactlyInAnyOrder("1", "3", "8");
    assertThat(lake.loans).hasValue(2);
    assertThat(localState()).isNotEmpty().noneMatch(text -> text.contains(Lakehouse.SECRET));

    lake.forbidden.add("continuation");
    assertThat(refusal(3)).contains("403 AccessDenied");
  }

  @Test
  void borrowsAgainBeforeCredentialsExpire() throws IOException {
    writePeople();
    lake.table.put("storage_location", "gs://lake/my tables/t");
    lendCredentials();
    lake.credentials.put("expiration_time", 1);

    assertThat(scan()).hasSize(2);
    assertThat(lake.loans).hasValueGreaterThan(1);
  }

  @Test
  void asksBusyStorageAgain() throws IOException {
    writePeople();
    lake.table.put("storage_location", "gs://lake/my tables/t");
    lendCredentials();

    lake.busy.set(2);

    assertThat(scan()).hasSize(2);
    assertThat(lake.busy).hasValueLessThan(0);
  }

  private void lendCredentials() {
    lake.credentials
        .putObject("aws_temp_credentials")
        .put("access_key_id", "id")
        .put("secret_access_key", "key")
        .put("session_token", Lakehouse.SECRET);
    lake.credentials.putObject("gcp_oauth_token").put("oauth_token", Lakehouse.SECRET);
    lake.credentials
        .putObject("azure_user_delegation_sas")
        .put("sas_token", "sv=1&sig=" + Lakehouse.SECRET);
  }
}
