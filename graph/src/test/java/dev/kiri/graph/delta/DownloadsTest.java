package dev.kiri.graph.delta;

import static com.github.tomakehurst.wiremock.client.WireMock.anyUrl;
import static com.github.tomakehurst.wiremock.client.WireMock.equalTo;
import static com.github.tomakehurst.wiremock.client.WireMock.get;
import static com.github.tomakehurst.wiremock.client.WireMock.ok;
import static com.github.tomakehurst.wiremock.client.WireMock.status;
import static com.github.tomakehurst.wiremock.core.WireMockConfiguration.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.tomakehurst.wiremock.WireMockServer;
import dev.kiri.contracts.UsageException;
import dev.kiri.targets.http.Diagnostics;
import dev.kiri.targets.http.HttpSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Storage on a company's network. WireMock is both a plain proxy and an untrusted TLS server. */
class DownloadsTest {
  private static final WireMockServer SERVER =
      new WireMockServer(options().bindAddress("127.0.0.1").dynamicPort().dynamicHttpsPort());
  private static final HttpUrl FILE = HttpUrl.get("http://storage.test/file?signature=hush");

  @BeforeAll
  static void start() {
    SERVER.start();
    SERVER.stubFor(get(anyUrl()).willReturn(status(407)));
    SERVER.stubFor(get(anyUrl())
        .withHost(equalTo("storage.test"))
        .withHeader("Proxy-Authorization", equalTo(Credentials.basic("ada", "hush")))
        .willReturn(ok()));
  }

  @AfterAll
  static void stop() {
    SERVER.stop();
  }

  @Test
  void goThroughTheProxyOfTheirOwnHost() {
    Downloads downloads = downloads("http_proxy", "ada:hush@127.0.0.1:" + SERVER.port());
    SERVER.stubFor(get("/direct").willReturn(status(204)));

    HttpUrl local = HttpUrl.get("http://127.0.0.1:" + SERVER.port() + "/direct");
    assertThat(downloads.get(local, Map.of()).status()).isEqualTo(204);
    assertThat(downloads.get(FILE, Map.of()).status()).isEqualTo(200);
  }

  @Test
  void aRefusedPasswordIsExplained() {
    Downloads downloads = downloads("HTTP_PROXY", "ada:hush-wrong@127.0.0.1:" + SERVER.port());

    assertThatThrownBy(() -> downloads.get(FILE, Map.of()))
        .hasMessageContaining("refused the user and password")
        .hasMessageNotContaining("hush");
  }

  @Test
  void anUnknownAuthorityIsExplained() {
    assertThatThrownBy(() -> downloads("SSL_CERT_FILE", "").get(tlsServer(), Map.of()))
        .hasMessageContaining("set SSL_CERT_FILE");
  }

  @Test
  void aBundleWithoutCertificatesIsRefused(@TempDir Path folder) throws IOException {
    for (Path bundle : List.of(
        folder.resolve("absent.pem"),
        Files.writeString(folder.resolve("empty.pem"), ""),
        Files.writeString(folder.resolve("page.pem"), "<html>"))) {
      assertThatThrownBy(
              () -> downloads("SSL_CERT_FILE", bundle.toString()).get(tlsServer(), Map.of()))
          .isInstanceOf(UsageException.class)
          .hasMessageContainingAll("SSL_CERT_FILE", bundle.toString());
    }
  }

  private static HttpUrl tlsServer() {
    return HttpUrl.get("https://127.0.0.1:" + SERVER.httpsPort());
  }

  private static Downloads downloads(String variable, String value) {
    return new Downloads(
        HttpSettings.of(1, Map.of(variable, value), new Diagnostics(line -> {}, line -> {})));
  }
}
