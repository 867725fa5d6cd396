package dev.kiri.graph.delta;

import java.util.Map;
import java.util.function.UnaryOperator;
import okhttp3.HttpUrl;

/** A service that speaks the S3 protocol, with its own address and its own way to sign in. */
sealed interface BucketService permits AmazonStorage, GoogleStorage {
  /** The address function turns the service's endpoint into the request's URL. */
  StorageReply get(UnaryOperator<HttpUrl> address, Map<String, String> headers);
}
