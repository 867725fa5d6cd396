package dev.kiri.graph.delta;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.config.Secret;
import java.time.Instant;
import java.util.Map;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;

/** The expected signatures are the worked examples of Amazon's S3 API reference. */
class AwsSignatureTest {
  private static final AwsSignature EXAMPLE = new AwsSignature(
      new Secret("AKIAIOSFODNN7EXAMPLE"),
      new Secret("wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY"),
      new Secret(""),
      "us-east-1");
  private static final Instant THEN = Instant.parse("2013-05-24T00:00:00Z");

  @Test
  void signsARangeOfAnObject() {
    HttpUrl url = HttpUrl.get("https://examplebucket.s3.amazonaws.com/test.txt");

    assertThat(EXAMPLE.sign(url, Downloads.range(0, 10), THEN).get("authorization"))
        .endsWith("Signature=f0e8bdb87c964420e857bd35b5d6ed310bd44f0170aba48dd91039c6036bdb41");
  }

  @Test
  void signsAListingWhateverTheOrderOfItsQuery() {
    HttpUrl url = HttpUrl.get("https://examplebucket.s3.amazonaws.com/?prefix=J&max-keys=2");

    assertThat(EXAMPLE.sign(url, Map.of(), THEN).get("authorization"))
        .endsWith("Signature=34b48302e7b5fa45bde8084f4b7868a86f0a534bc59db6670ed5711ef69dc6f7");
  }
}
