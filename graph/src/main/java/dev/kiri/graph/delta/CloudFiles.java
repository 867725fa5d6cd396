package dev.kiri.graph.delta;

import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.config.Host;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.targets.http.HttpSettings;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * The way to one table's files in cloud storage.
 *
 * @param endpoint takes the place of the cloud's own
 */
record CloudFiles(
    Optional<HttpUrl> endpoint, TemporaryCredentials credentials, Downloads downloads) {
  private static final String ENDPOINT_VARIABLE = "KIRI_STORAGE_ENDPOINT";
  private static final Pattern BUCKET = Pattern.compile("(?s)//(\\w[\\w.-]*)(?:/(.*))?");
  private static final Pattern CONTAINER = Pattern.compile(
      "(?s)//([\\w$-]+)@([a-z0-9]+\\.dfs\\.core\\.(?:windows\\.net|usgovcloudapi\\.net|chinacloudapi\\.cn))(?:/(.*))?");

  CloudFiles(TargetScope scope, TemporaryCredentials credentials, HttpSettings settings) {
    this(endpointOf(scope), credentials, new Downloads(settings));
  }

  /** The address is what follows the scheme and its colon. */
  TableFiles at(String scheme, String address, String awsRegion) {
    String location = scheme + ":" + address;
    Matcher bucket = BUCKET.matcher(address);
    Matcher container = CONTAINER.matcher(address);
    if (scheme.matches("s3a?|gs") && bucket.matches()) {
      BucketFiles.Service service =
          scheme.equals("gs") ? this::getFromGoogle : new AmazonStorage(this, awsRegion);
      return new BucketFiles(location, bucket.group(1), prefix(bucket.group(2)), service);
    }
    if (scheme.matches("abfss?") && container.matches()) {
      HttpUrl account = endpoint.orElseGet(() -> HttpUrl.get("https://" + container.group(2)));
      HttpUrl url = account.newBuilder().addPathSegment(container.group(1)).build();
      return new AzureFiles(location, url, prefix(container.group(3)), this);
    }
    throw new UsageException(
        "this '%s:' location is not supported; kiri reads file:, s3://BUCKET, gs://BUCKET and abfss://CONTAINER@ACCOUNT.dfs.core.windows.net"
            .formatted(scheme));
  }

  /** Through Google Cloud Storage's XML API. */
  private StorageReply getFromGoogle(UnaryOperator<HttpUrl> address, Map<String, String> headers) {
    Map<String, String> all = new HashMap<>(headers);
    all.put(
        "authorization", "Bearer " + credentials.current("gcp_oauth_token").text("oauth_token"));
    return downloads.get(
        address.apply(endpoint.orElse(HttpUrl.get("https://storage.googleapis.com"))), all);
  }

  private static String prefix(@Nullable String path) {
    return path == null ? "" : path + "/";
  }

  private static Optional<HttpUrl> endpointOf(TargetScope scope) {
    String typed = scope.project().environment().getOrDefault(ENDPOINT_VARIABLE, "");
    if (typed.isEmpty()) {
      return Optional.empty();
    }
    Host host = Host.parse(typed);
    HttpUrl url = host == null ? null : HttpUrl.parse(host.url());
    if (host == null || url == null) {
      throw new UsageException(ENDPOINT_VARIABLE + " is not an http or https address");
    }
    if (host.exposed() && !scope.config().allowHttp()) {
      throw new UsageException(ENDPOINT_VARIABLE
          + " would get credentials over plain HTTP; use https, or set allow_http on the target");
    }
    return Optional.of(url);
  }
}
