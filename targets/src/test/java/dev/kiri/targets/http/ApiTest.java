package dev.kiri.targets.http;

import static com.github.tomakehurst.wiremock.client.WireMock.aResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.get;
import static com.github.tomakehurst.wiremock.client.WireMock.okJson;
import static com.github.tomakehurst.wiremock.client.WireMock.urlPathEqualTo;
import static com.github.tomakehurst.wiremock.core.WireMockConfiguration.options;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.tomakehurst.wiremock.WireMockServer;
import com.github.tomakehurst.wiremock.stubbing.Scenario;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import okhttp3.Request;
import okhttp3.Response;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ApiTest {
  private final WireMockServer server =
      new WireMockServer(options().bindAddress("127.0.0.1").dynamicPort());
  private Api api;

  @BeforeEach
  void start() {
    server.start();
    api = new Api(
        "http://127.0.0.1:" + server.port(),
        Map::of,
        HttpSettings.of(1, Map.of(), new Diagnostics(line -> {}, line -> {})));
  }

  @AfterEach
  void stop() {
    api.close();
    server.stop();
  }

  @Test
  void doesNotAskAgainSoonerThanTheServerSaid() {
    throttleOnce("1");

    assertThat(api.get("/tables").succeeded()).isTrue();

    LongSummaryStatistics arrivals = server.getAllServeEvents().stream()
        .mapToLong(event -> event.getRequest().getLoggedDate().toInstant().toEpochMilli())
        .summaryStatistics();
    assertThat(arrivals.getMax() - arrivals.getMin()).isGreaterThanOrEqualTo(1_000);
  }

  @Test
  void givesUpRatherThanWaitAnHour() {
    throttleOnce("3600");

    assertThat(api.get("/tables").status()).isEqualTo(429);
    assertThat(server.getAllServeEvents()).hasSize(1);
  }

  @Test
  void aSignInLogsEachAttemptButNotItsQuery() throws IOException {
    throttleOnce("0");
    List<String> log = new ArrayList<>();
    String url = "http://127.0.0.1:" + server.port() + "/tables";

    int status = Fetch.signIn(
        new Request.Builder().url(url + "?code=secret").build(),
        HttpSettings.of(1, Map.of(), new Diagnostics(log::add, line -> {})),
        Response::code);

    assertThat(status).isEqualTo(200);
    assertThat(log).containsExactly("GET " + url + " -> 429", "GET " + url + " -> 200");
  }

  private void throttleOnce(String retryAfter) {
    server.stubFor(get(urlPathEqualTo("/tables"))
        .inScenario("busy")
        .whenScenarioStateIs(Scenario.STARTED)
        .willSetStateTo("free")
        .willReturn(aResponse().withStatus(429).withHeader("Retry-After", retryAfter)));
    server.stubFor(get(urlPathEqualTo("/tables"))
        .inScenario("busy")
        .whenScenarioStateIs("free")
        .willReturn(okJson("{}")));
  }
}
