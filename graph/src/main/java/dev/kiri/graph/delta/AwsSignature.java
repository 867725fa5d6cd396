package dev.kiri.graph.delta;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.config.Secret;
import dev.kiri.targets.http.Urls;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import okio.ByteString;

/** Signature Version 4, for a GET from S3. */
record AwsSignature(Secret keyId, Secret key, Secret sessionToken, String region) {
  private static final String ALGORITHM = "AWS4-HMAC-SHA256";
  private static final String NO_BODY = ByteString.EMPTY.sha256().hex();
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

  static String encode(String text) {
    return Urls.encode(text).replace("*", "%2A").replace("%7E", "~");
  }

  /**
   * All the headers to send. The given ones have lower-case names, and the URL is encoded as above.
   */
  Map<String, String> sign(HttpUrl url, Map<String, String> given, Instant now) {
    String stamp = STAMP.format(now);
    SortedMap<String, String> headers = new TreeMap<>(given);
    headers.put("host", url.toString().split("/")[2]);
    headers.put("x-amz-content-sha256", NO_BODY);
    headers.put("x-amz-date", stamp);
    if (!sessionToken.reveal().isEmpty()) {
      headers.put("x-amz-security-token", sessionToken.reveal());
    }
    String names = String.join(";", headers.keySet());
    String request = String.join(
        "\n",
        "GET",
        url.encodedPath(),
        Stream.of(requireNonNullElse(url.encodedQuery(), "").split("&"))
            .sorted()
            .collect(joining("&")),
        headers.entrySet().stream()
            .map(header -> header.getKey() + ":" + header.getValue() + "\n")
            .collect(joining()),
        names,
        NO_BODY);
    String scope =
        "%s/%s/s3/aws4_request".formatted(stamp.substring(0, stamp.indexOf('T')), region);
    ByteString signingKey = ByteString.encodeUtf8("AWS4" + key.reveal());
    for (String part : scope.split("/")) {
      signingKey = ByteString.encodeUtf8(part).hmacSha256(signingKey);
    }
    String statement = String.join(
        "\n", ALGORITHM, stamp, scope, ByteString.encodeUtf8(request).sha256().hex());
    headers.put(
        "authorization",
        "%s Credential=%s/%s, SignedHeaders=%s, Signature=%s"
            .formatted(
                ALGORITHM,
                keyId.reveal(),
                scope,
                names,
                ByteString.encodeUtf8(statement).hmacSha256(signingKey).hex()));
    return headers;
  }
}
