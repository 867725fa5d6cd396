package dev.kiri.graph.delta;

import dev.kiri.contracts.config.Secret;
import dev.kiri.targets.http.ReplyFields;
import java.time.Instant;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** Amazon S3. The catalog does not say where a bucket is, but the first refusal does. */
final class AmazonStorage implements BucketFiles.Service {
  private static final Pattern REGION = Pattern.compile("[a-z]{2,4}(-[a-z]+)+-[0-9]+");

  private final CloudFiles cloud;
  private String region;

  AmazonStorage(CloudFiles cloud, String region) {
    this.cloud = cloud;
    this.region = REGION.matcher(region).matches() ? region : "us-east-1";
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
    ReplyFields temporary = cloud.credentials().current("aws_temp_credentials");
    String host = "s3.%s.amazonaws.com%s".formatted(region, region.startsWith("cn-") ? ".cn" : "");
    HttpUrl url = address.apply(cloud.endpoint().orElse(HttpUrl.get("https://" + host)));
    AwsSignature signature = new AwsSignature(
        new Secret(temporary.text("access_key_id")),
        new Secret(temporary.text("secret_access_key")),
        new Secret(temporary.textOrEmpty("session_token")),
        region);
    return cloud.downloads().get(url, signature.sign(url, headers, Instant.now()));
  }
}
