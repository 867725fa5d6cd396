package dev.kiri.sandbox.databricks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.github.tomakehurst.wiremock.http.Request;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * A request as it arrived.
 *
 * @param path still percent-encoded
 * @param query decoded
 * @param headers by lower-case name
 */
public record ApiRequest(
    String method,
    String path,
    Map<String, String> query,
    Map<String, String> headers,
    String body) {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  static ApiRequest of(Request request) {
    String[] url = request.getUrl().split("\\?", 2);
    Map<String, String> headers = new HashMap<>();
    request
        .getHeaders()
        .all()
        .forEach(header -> headers.put(header.key().toLowerCase(Locale.ROOT), header.firstValue()));
    return new ApiRequest(
        request.getMethod().getName(),
        url[0],
        form(url.length == 1 ? "" : url[1]),
        headers,
        new String(request.getBody(), UTF_8));
  }

  static Map<String, String> form(String encoded) {
    Map<String, String> fields = new TreeMap<>();
    for (String pair : encoded.split("&")) {
      String[] parts = pair.split("=", 2);
      if (parts.length == 2) {
        fields.put(URLDecoder.decode(parts[0], UTF_8), URLDecoder.decode(parts[1], UTF_8));
      }
    }
    return fields;
  }

  public JsonNode json() {
    try {
      return MAPPER.readTree(body);
    } catch (JsonProcessingException e) {
      throw new ApiError(400, "MALFORMED_REQUEST", "Invalid JSON given in the body of the request");
    }
  }

  /** The SQL that the call submits, or "" if it is another sort of call. */
  public String statement() {
    return method.equals("POST") && path.equals(StatementsApi.BASE)
        ? json().path("statement").asText()
        : "";
  }

  /** Whether it asks for a change in the metastore, granted or not. */
  public boolean isWrite() {
    if (path.startsWith(StatementsApi.BASE)) {
      String sql = statement().stripLeading();
      return !sql.isEmpty() && !sql.regionMatches(true, 0, "SELECT", 0, "SELECT".length());
    }
    return path.startsWith("/api/") && !method.equals("GET");
  }

  String header(String name) {
    return headers.getOrDefault(name, "");
  }

  /** Without the headers, which hold credentials. */
  @Override
  public String toString() {
    return method + " " + path + " " + query + " " + body;
  }
}
