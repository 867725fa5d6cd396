package dev.kiri.targets.databricks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.databricks.sdk.core.http.HttpClient;
import com.databricks.sdk.core.http.Request;
import com.databricks.sdk.core.http.Response;
import dev.kiri.contracts.config.Host;
import dev.kiri.targets.http.Fetch;
import dev.kiri.targets.http.HttpSettings;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.RequestBody;

/**
 * Carries the SDK's sign-in requests under kiri's rules: no redirects, and no secret over plain
 * HTTP beyond loopback.
 */
record SdkTransport(boolean allowHttp, HttpSettings settings) implements HttpClient {
  private static final Pattern SENT_SECRET =
      Pattern.compile("(?:^\\w+ |_(?:token|secret|assertion)=)([^&]+)");

  @Override
  public Response execute(Request request) throws IOException {
    HttpUrl url = HttpUrl.parse(request.getUri().toString());
    Host host = url == null
        ? null
        : Host.parseFromBrowser(url.newBuilder().encodedPath("/").query(null).toString());
    if (url == null || host == null) {
      throw new IOException("the sign-in address is no URL");
    }
    boolean carriesSecret = request.isBodyString()
        || request.isBodyStreaming()
        || request.getHeaders().containsKey("Authorization");
    if (carriesSecret && host.exposed() && !allowHttp) {
      throw new IOException("credentials would go to " + host.url() + " over plain HTTP");
    }
    byte[] body = request.isBodyStreaming()
        ? request.getBodyStream().readAllBytes()
        : requireNonNullElse(request.getBodyString(), "").getBytes(UTF_8);
    okhttp3.Request call = new okhttp3.Request.Builder()
        .url(url)
        .headers(Headers.of(request.getHeaders()))
        .method(
            request.getMethod(),
            request.getMethod().equals("GET") ? null : RequestBody.create(body))
        .build();
    return Fetch.signIn(call, settings, response -> {
      String text = response.body().string();
      return new Response(
          request,
          url.url(),
          response.code(),
          response.message(),
          response.headers().toMultimap(),
          response.isSuccessful() ? text : withoutEchoes(text, call, body));
    });
  }

  /** The SDK quotes a refusal, which may itself quote the credential in the form it was sent in. */
  private static String withoutEchoes(String refusal, okhttp3.Request call, byte[] form) {
    String safe = refusal;
    Matcher secret =
        SENT_SECRET.matcher(call.header("Authorization") + "&" + new String(form, UTF_8));
    while (secret.find()) {
      safe = safe.replace(secret.group(1), "***")
          .replace(URLDecoder.decode(secret.group(1), UTF_8), "***");
    }
    return safe;
  }
}
