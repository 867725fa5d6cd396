package dev.kiri.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Makes the launcher's class-data archive: has kiri import a small project and verify it against a
 * canned catalog, and the JVM record the classes that took.
 *
 * <p>The launcher runs this file as source, so it uses nothing but the JDK.
 */
public final class TrainingRun {
  private static final int DRIFT = 1;

  private static final String CONFIG = """
      name: training
      default_target: canned
      targets:
        canned: {type: unity-oss, host: "http://127.0.0.1:%d", catalog: main, schema: "{layer}"}
      domains:
        sales: {owners: [sales@example.com], default_classification: internal}
      """;

  private static final String CONTRACT = """
      apiVersion: v3.1.0
      kind: DataContract
      id: customer
      version: 1.0.0
      status: active
      domain: sales
      tags: ["tier:gold"]
      schema:
        - name: customer
          description: Customers.
          customProperties:
            - {property: kiri.layer, value: silver}
            - {property: kiri.lineage.upstream, value: [crm]}
          properties:
            - {name: email, physicalType: string, description: Address., classification: confidential, tags: [pii]}
        - name: crm
          customProperties:
            - {property: kiri.layer, value: source}
      """;

  /**
   * One answer that serves as the catalog, the lists of schemas and tables, and the Delta table.
   */
  private static final String ANSWER = """
      {"name": "main",
       "schemas": [{"name": "silver", "catalog_name": "main", "full_name": "main.silver"}],
       "tables": [{"name": "customer", "catalog_name": "main", "schema_name": "silver",
         "table_id": "1", "updated_at": 1, "table_type": "EXTERNAL", "data_source_format": "DELTA",
         "properties": {"kiri.tag.kiri_project": "training@canned", "kiri.tag.tier": "tin"},
         "columns": [{"name": "email", "position": 0, "type_text": "string", "type_name": "STRING",
           "nullable": true, "type_json":
           "{\\"name\\":\\"email\\",\\"type\\":\\"string\\",\\"nullable\\":true,\\"metadata\\":{}}"}]}],
       "metadata": {"etag": "etag-1", "table-uuid": "1", "columns": {"type": "struct",
         "fields": [{"name": "email", "type": "string", "nullable": true, "metadata": {}}]}}}
      """;

  private TrainingRun() {}

  /** Takes kiri's jar and an empty folder, where it leaves {@code kiri.jsa}. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path folder = Path.of(arguments[1]);
    HttpServer catalog = HttpServer.create(
        new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
    catalog.createContext("/", TrainingRun::answer);
    catalog.start();
    try {
      Files.writeString(
          folder.resolve("kiri.yml"), CONFIG.formatted(catalog.getAddress().getPort()));
      Files.writeString(
          Files.createDirectories(folder.resolve("contracts")).resolve("customer.yaml"), CONTRACT);
      String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
      int exitCode = new ProcessBuilder(
              java,
              "-XX:ArchiveClassesAtExit=kiri.jsa",
              "-XX:TieredStopAtLevel=1",
              "-jar",
              arguments[0],
              "catalog",
              "verify")
          .directory(folder.toFile())
          .inheritIO()
          .start()
          .waitFor();
      if (exitCode != DRIFT || !Files.exists(folder.resolve("kiri.jsa"))) {
        throw new IllegalStateException("no usable archive; verify exited with " + exitCode);
      }
    } finally {
      catalog.stop(0);
    }
  }

  private static void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      byte[] body = ANSWER.getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
