package dev.kiri.graph.delta;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import okhttp3.HttpUrl;

/** Google Cloud Storage, through its XML API. */
record GoogleStorage(
    Optional<HttpUrl> endpoint, TemporaryCredentials credentials, Downloads downloads)
    implements BucketService {
  @Override
  public StorageReply get(UnaryOperator<HttpUrl> address, Map<String, String> headers) {
    Map<String, String> all = new HashMap<>(headers);
    all.put(
        "authorization", "Bearer " + credentials.current("gcp_oauth_token").text("oauth_token"));
    return downloads.get(
        address.apply(endpoint.orElse(HttpUrl.get("https://storage.googleapis.com"))), all);
  }
}
