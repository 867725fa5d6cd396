package dev.kiri.sandbox.benchmark;

import static java.util.Objects.requireNonNullElse;

import com.databricks.sdk.WorkspaceClient;
import com.databricks.sdk.core.DatabricksConfig;
import com.databricks.sdk.service.catalog.ListEntityTagAssignmentsRequest;
import com.databricks.sdk.service.catalog.TableInfo;
import com.databricks.sdk.service.sql.Disposition;
import com.databricks.sdk.service.sql.ExecuteStatementRequest;
import com.databricks.sdk.service.sql.ExternalLink;
import com.databricks.sdk.service.sql.Format;
import com.databricks.sdk.service.sql.StatementResponse;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * The least that each job could do, as programs of their own. Each fails unless it handled as many
 * things as it was told to expect.
 */
public final class Baselines {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String API = "/api/2.1/unity-catalog";
  private static final int THREADS = 8;

  private Baselines() {}

  public static void main(String[] arguments) throws Exception {
    long handled = switch (arguments[0]) {
      case "parse" -> parse(Path.of(arguments[2]));
      case "list" -> list(client(), arguments[2], arguments[3]);
      case "replay" -> replay(client(), arguments[2], arguments[3], Path.of(arguments[4]));
      case "sdk-by-object" -> tagsByObject(workspace(arguments[2], arguments[3]), arguments[4]);
      case "sdk-in-bulk" ->
        tagsInBulk(workspace(arguments[2], arguments[3]), arguments[4], arguments[5]);
      default -> throw new IllegalArgumentException(arguments[0]);
    };
    if (handled != Long.parseLong(arguments[1])) {
      throw new IllegalStateException("handled " + handled);
    }
    System.exit(0);
  }

  private static long parse(Path folder) throws IOException {
    YAMLMapper yaml = new YAMLMapper();
    long tables = 0;
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        tables += yaml.readTree(file.toFile()).path("schema").size();
      }
    }
    return tables;
  }

  private static long list(HttpClient http, String host, String catalog) throws Exception {
    long tables = 0;
    for (JsonNode schema :
        send(http, "GET", host + API + "/schemas?catalog_name=" + catalog, "").path("schemas")) {
      String token = "";
      do {
        JsonNode page = send(
            http,
            "GET",
            "%s%s/tables?catalog_name=%s&schema_name=%s%s"
                .formatted(
                    host,
                    API,
                    catalog,
                    schema.path("name").asText(),
                    token.isEmpty() ? "" : "&page_token=" + token),
            "");
        tables += page.path("tables").size();
        token = page.path("next_page_token").asText("");
      } while (!token.isEmpty());
    }
    return tables;
  }

  /** A push lists the tables and reads each one's schema before it writes, so this does too. */
  private static long replay(HttpClient http, String host, String catalog, Path plan)
      throws Exception {
    list(http, host, catalog);
    Map<String, List<JsonNode>> byTable = new LinkedHashMap<>();
    for (String line : Files.readAllLines(plan)) {
      JsonNode call = JSON.readTree(line);
      byTable
          .computeIfAbsent(call.path("path").asText(), unused -> new ArrayList<>())
          .add(call);
    }
    inParallel(
        byTable.keySet(), path -> () -> send(http, "GET", host + path, "").size());
    return inParallel(byTable.keySet(), path -> () -> {
      for (JsonNode call : byTable.get(path)) {
        send(
            http,
            call.path("method").asText(),
            host + path,
            call.path("payload").toString());
      }
      return 1;
    });
  }

  private static long tagsByObject(WorkspaceClient workspace, String catalog) throws Exception {
    List<ListEntityTagAssignmentsRequest> objects = new ArrayList<>();
    forEachTable(workspace, catalog, table -> {
      objects.add(new ListEntityTagAssignmentsRequest()
          .setEntityType("tables")
          .setEntityName(table.getFullName()));
      table
          .getColumns()
          .forEach(column -> objects.add(new ListEntityTagAssignmentsRequest()
              .setEntityType("columns")
              .setEntityName(table.getFullName() + "." + column.getName())));
    });
    return inParallel(
        objects,
        object -> () -> (int)
            StreamSupport.stream(workspace.entityTagAssignments().list(object).spliterator(), false)
                .count());
  }

  private static long tagsInBulk(WorkspaceClient workspace, String catalog, String warehouse)
      throws Exception {
    forEachTable(workspace, catalog, table -> {});
    HttpClient http = client();
    long tags = 0;
    for (String select : List.of(
        "SELECT schema_name, table_name, tag_name, tag_value FROM `%s`.information_schema.table_tags",
        "SELECT schema_name, table_name, column_name, tag_name, tag_value FROM `%s`.information_schema.column_tags")) {
      StatementResponse answer = workspace
          .statementExecution()
          .executeStatement(new ExecuteStatementRequest()
              .setWarehouseId(warehouse)
              .setStatement(select.replace("%s", catalog))
              .setWaitTimeout("50s")
              .setDisposition(Disposition.EXTERNAL_LINKS)
              .setFormat(Format.JSON_ARRAY));
      for (long chunk = 0; chunk < answer.getManifest().getTotalChunkCount(); chunk++) {
        for (ExternalLink link : (chunk == 0
                ? answer.getResult()
                : workspace
                    .statementExecution()
                    .getStatementResultChunkN(answer.getStatementId(), chunk))
            .getExternalLinks()) {
          HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(link.getExternalLink()));
          requireNonNullElse(link.getHttpHeaders(), Map.<String, String>of())
              .forEach(request::header);
          tags += JSON.readTree(http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray())
                  .body())
              .size();
        }
      }
    }
    return tags;
  }

  private static void forEachTable(
      WorkspaceClient workspace, String catalog, Consumer<TableInfo> action) {
    workspace.schemas().list(catalog).forEach(schema -> {
      if (!schema.getName().equals("information_schema")) {
        workspace.tables().list(catalog, schema.getName()).forEach(action);
      }
    });
  }

  private static <T> long inParallel(Collection<T> items, Function<T, Callable<Integer>> work)
      throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    try {
      long sum = 0;
      for (Future<Integer> result : pool.invokeAll(items.stream().map(work).toList())) {
        sum += result.get();
      }
      return sum;
    } finally {
      pool.shutdown();
    }
  }

  private static JsonNode send(HttpClient http, String method, String url, String body)
      throws Exception {
    HttpResponse<byte[]> answer = http.send(
        HttpRequest.newBuilder(URI.create(url))
            .header("Content-Type", "application/json")
            .method(
                method,
                body.isEmpty()
                    ? HttpRequest.BodyPublishers.noBody()
                    : HttpRequest.BodyPublishers.ofString(body))
            .build(),
        HttpResponse.BodyHandlers.ofByteArray());
    if (answer.statusCode() != 200) {
      throw new IOException(url + " answered " + answer.statusCode());
    }
    return JSON.readTree(answer.body());
  }

  private static HttpClient client() {
    return HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  }

  private static WorkspaceClient workspace(String host, String token) {
    return new WorkspaceClient(
        new DatabricksConfig().setHost(host).setAuthType("pat").setToken(token));
  }
}
