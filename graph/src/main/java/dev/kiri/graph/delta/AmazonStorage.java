package dev.kiri.graph.delta;

import dev.kiri.contracts.config.Secret;
import dev.kiri.targets.http.ReplyFields;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** Amazon S3. The catalog does not say where a bucket is, but the first refusal does. */
final class AmazonStorage implements BucketService {
  private static final Pattern REGION = Pattern.compile("[a-z]{2,4}(-[a-z]+)+-[0-9]+");

  private final Optional<HttpUrl> endpoint;
  private final TemporaryCredentials credentials;
  private final Downloads downloads;
  private String region;

  AmazonStorage(
      Optional<HttpUrl> endpoint,
      String region,
      TemporaryCredentials credentials,
      Downloads downloads) {
    this.endpoint = endpoint;
    this.region = REGION.matcher(region).matches() ? region : "us-east-1";
    this.credentials = credentials;
    this.downloads = downloads;
  }

  @Override
  public StorageReply get(UnaryOperator<HttpUrl> address, Map<String, String> headers) {
    StorageReply reply = signAndSend(address, headers);
    String home = reply.header("x-amz-bucket-region");
    if (reply.status() / 100 == 2
        || home.equals(region)
        || !REGION.matcher(home).matches()) {
      return reply;
    }
    region = home;
    return signAndSend(address, headers);
  }

  private StorageReply signAndSend(UnaryOperator<HttpUrl> address, Map<String, String> headers) {
    ReplyFields temporary = credentials.current("aws_temp_credentials");
    HttpUrl url = address.apply(endpoint.orElse(HttpUrl.get(
        "https://s3.%s.amazonaws.com%s".formatted(region, region.startsWith("cn-") ? ".cn" : ""))));
    AwsSignature signature = new AwsSignature(
        new Secret(temporary.text("access_key_id")),
        new Secret(temporary.text("secret_access_key")),
        new Secret(temporary.textOrEmpty("session_token")),
        region);
    return downloads.get(url, signature.sign(url, headers, Instant.now()));
  }
}
