package dev.kiri.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * A catalog with the one table {@code shop.sales.t}, and the three clouds' storage with a bucket
 * {@code lake}, on one loopback port. Listings come two files to a page.
 */
final class Lakehouse implements AutoCloseable {
  static final String SECRET = "lent-s3cret";
  private static final int PAGE = 2;

  final ObjectNode table = DeltaFolder.JSON
      .createObjectNode()
      .put("catalog_name", "shop")
      .put("schema_name", "sales")
      .put("name", "t")
      .put("table_id", "id-1")
      .put("table_type", "EXTERNAL")
      .put("data_source_format", "DELTA")
      .set("columns", DeltaFolder.JSON.createArrayNode());
  final ObjectNode credentials = DeltaFolder.JSON.createObjectNode();

  /** By the full name of a catalog, schema, table or column. */
  final Map<String, String> tagKeys = new ConcurrentHashMap<>();

  /** Requests whose URL holds one of these are forbidden. */
  final List<String> forbidden = new CopyOnWriteArrayList<>();

  final AtomicInteger loans = new AtomicInteger();

  /** How many of the next requests for a data file it is too busy for. */
  final AtomicInteger busy = new AtomicInteger();

  private final Path bucket;
  private final HttpServer server;

  Lakehouse(Path bucket) throws IOException {
    this.bucket = bucket;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", exchange -> {
      try (exchange) {
        answer(exchange);
      }
    });
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    if (forbidden.stream().anyMatch(exchange.getRequestURI().toString()::contains)) {
      send(exchange, 403, "<Error><Code>AccessDenied</Code><Token>" + SECRET + "</Token></Error>");
    } else if (path.matches(".*/columns/shop\\.sales\\.t\\.\\w+\\.\\w+/tags")) {
      send(exchange, 400, "{\"error_code\": \"INVALID_PARAMETER_VALUE\"}");
    } else if (path.endsWith("/tables/shop.sales.t")) {
      send(exchange, 200, table.toString());
    } else if (path.endsWith("/tags")) {
      ObjectNode page = DeltaFolder.JSON.createObjectNode();
      ArrayNode tags = page.putArray("tag_assignments");
      Stream.ofNullable(tagKeys.get(path.split("/")[6]))
          .forEach(key -> tags.addObject().put("tag_key", key));
      send(exchange, 200, page.toString());
    } else if (path.matches(".*/unity-catalog/(catalogs|schemas)/[^/]+")) {
      ObjectNode container =
          DeltaFolder.JSON.createObjectNode().put("name", path.replaceFirst(".*[./]", ""));
      Stream.ofNullable(tagKeys.get(path.split("/")[5]))
          .forEach(key -> container.putObject("properties").put(key, ""));
      send(exchange, 200, container.toString());
    } else if (path.endsWith("/temporary-table-credentials")) {
      loans.incrementAndGet();
      send(exchange, 200, credentials.toString());
    } else if (path.endsWith(".parquet") && busy.getAndDecrement() > 0) {
      send(exchange, 503, "<Error><Code>SlowDown</Code></Error>");
    } else if (path.startsWith("/lake")) {
      serveStorage(exchange, path);
    } else {
      send(exchange, 404, "{\"error_code\": \"TABLE_NOT_FOUND\"}");
    }
  }

  private void serveStorage(HttpExchange exchange, String path) throws IOException {
    Map<String, String> query = new HashMap<>();
    for (String pair :
        requireNonNullElse(exchange.getRequestURI().getRawQuery(), "a=b").split("&")) {
      query.put(
          pair.split("=")[0], URLDecoder.decode(pair.substring(pair.indexOf('=') + 1), UTF_8));
    }
    String authorization =
        requireNonNullElse(exchange.getRequestHeaders().getFirst("Authorization"), "");
    if (authorization.startsWith("AWS4") && !authorization.contains("/eu-north-1/")) {
      exchange.getResponseHeaders().add("x-amz-bucket-region", "eu-north-1");
      send(exchange, 301, "<Error><Code>PermanentRedirect</Code></Error>");
    } else if (!authorization.equals("Bearer " + SECRET)
        && !SECRET.equals(query.get("sig"))
        && !SECRET.equals(exchange.getRequestHeaders().getFirst("x-amz-security-token"))) {
      send(exchange, 403, "<Error><Code>AccessDenied</Code></Error>");
    } else if (query.containsKey("list-type")) {
      listBucket(exchange, query);
    } else if (query.containsKey("directory")) {
      listDirectory(exchange, query);
    } else {
      serveRange(exchange, bucket.resolve(path.substring("/lake/".length())));
    }
  }

  private void listBucket(HttpExchange exchange, Map<String, String> query) throws IOException {
    List<String> keys = keysAfter(
        query.get("prefix"), query.getOrDefault("continuation-token", query.get("start-after")));
    StringBuilder xml = new StringBuilder(
        "<ListBucketResult><IsTruncated>" + (keys.size() > PAGE) + "</IsTruncated>");
    for (String key : keys.stream().limit(PAGE).toList()) {
      xml.append(
          "<Contents><Key>%s</Key><Size>%s</Size><LastModified>2026-01-01T00:00:00.000Z</LastModified></Contents>"
              .formatted(key, Files.size(bucket.resolve(key))));
    }
    if (keys.size() > PAGE) {
      xml.append("<NextContinuationToken>%s</NextContinuationToken>".formatted(keys.get(PAGE - 1)));
    }
    send(exchange, 200, xml + "</ListBucketResult>");
  }

  private void listDirectory(HttpExchange exchange, Map<String, String> query) throws IOException {
    List<String> keys = keysAfter(query.get("directory"), query.getOrDefault("continuation", ""));
    ObjectNode page = DeltaFolder.JSON.createObjectNode();
    ArrayNode paths = page.putArray("paths");
    for (String key : keys.stream().limit(PAGE).toList()) {
      paths
          .addObject()
          .put("name", key)
          .put("contentLength", String.valueOf(Files.size(bucket.resolve(key))))
          .put("lastModified", "Thu, 01 Jan 2026 00:00:00 GMT");
    }
    if (keys.size() > PAGE) {
      exchange.getResponseHeaders().add("x-ms-continuation", keys.get(PAGE - 1));
    }
    send(exchange, 200, page.toString());
  }

  private List<String> keysAfter(String folder, String after) throws IOException {
    try (Stream<Path> files = Files.list(bucket.resolve(folder))) {
      return files
          .map(file -> bucket.relativize(file).toString())
          .filter(key -> key.compareTo(after) > 0)
          .sorted()
          .toList();
    }
  }

  private static void serveRange(HttpExchange exchange, Path file) throws IOException {
    if (Files.notExists(file)) {
      send(exchange, 404, "<Error><Code>NoSuchKey</Code></Error>");
      return;
    }
    byte[] bytes = Files.readAllBytes(file);
    String[] range = exchange.getRequestHeaders().getFirst("Range").split("[=-]");
    int first = Integer.parseInt(range[1]);
    int count = Math.min(Integer.parseInt(range[2]) + 1, bytes.length) - first;
    if (count <= 0) {
      send(exchange, 416, "<Error><Code>InvalidRange</Code></Error>");
      return;
    }
    exchange.sendResponseHeaders(206, count);
    exchange.getResponseBody().write(bytes, first, count);
  }

  private static void send(HttpExchange exchange, int status, String body) throws IOException {
    byte[] bytes = body.getBytes(UTF_8);
    exchange.sendResponseHeaders(status, bytes.length);
    exchange.getResponseBody().write(bytes);
  }
}
