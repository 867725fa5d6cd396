package dev.kiri.graph.delta;

import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.config.Host;
import dev.kiri.targets.http.HttpSettings;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Chooses how to reach a location in cloud storage. */
final class CloudFiles {
  private static final String ENDPOINT_VARIABLE = "KIRI_STORAGE_ENDPOINT";
  private static final Pattern BUCKET = Pattern.compile("(?s)//(\\w[\\w.-]*)(?:/(.*))?");
  private static final Pattern CONTAINER = Pattern.compile(
      "(?s)//([\\w$-]+)@([a-z0-9]+\\.dfs\\.core\\.(?:windows\\.net|usgovcloudapi\\.net|chinacloudapi\\.cn))(?:/(.*))?");

  private CloudFiles() {}

  /** The address is what follows the scheme and its colon. */
  static TableFiles at(
      String scheme,
      String address,
      TemporaryCredentials credentials,
      Map<String, String> environment,
      boolean allowHttp,
      HttpSettings settings) {
    String location = scheme + ":" + address;
    Optional<HttpUrl> endpoint =
        endpoint(environment.getOrDefault(ENDPOINT_VARIABLE, ""), allowHttp);
    Downloads downloads = new Downloads(settings);
    Matcher bucket = BUCKET.matcher(address);
    Matcher container = CONTAINER.matcher(address);
    if (scheme.matches("s3a?|gs") && bucket.matches()) {
      return new BucketFiles(
          location,
          bucket.group(1),
          prefix(bucket.group(2)),
          scheme.equals("gs")
              ? new GoogleStorage(endpoint, credentials, downloads)
              : new AmazonStorage(
                  endpoint, environment.getOrDefault("AWS_REGION", ""), credentials, downloads));
    }
    if (scheme.matches("abfss?") && container.matches()) {
      return new AzureFiles(
          location,
          endpoint
              .orElseGet(() -> HttpUrl.get("https://" + container.group(2)))
              .newBuilder()
              .addPathSegment(container.group(1))
              .build(),
          prefix(container.group(3)),
          credentials,
          downloads);
    }
    throw new UsageException(
        "this '%s:' location is not supported; kiri reads file:, s3://BUCKET, gs://BUCKET and abfss://CONTAINER@ACCOUNT.dfs.core.windows.net"
            .formatted(scheme));
  }

  private static String prefix(@Nullable String path) {
    return path == null ? "" : path + "/";
  }

  private static Optional<HttpUrl> endpoint(String typed, boolean allowHttp) {
    if (typed.isEmpty()) {
      return Optional.empty();
    }
    Host host = Host.parse(typed);
    HttpUrl url = host == null ? null : HttpUrl.parse(host.url());
    if (host == null || url == null) {
      throw new UsageException(ENDPOINT_VARIABLE + " is not an http or https address");
    }
    if (host.exposed() && !allowHttp) {
      throw new UsageException(ENDPOINT_VARIABLE
          + " would get credentials over plain HTTP; use https, or set allow_http on the target");
    }
    return Optional.of(url);
  }
}
