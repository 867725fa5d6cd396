package dev.kiri.sandbox.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.tomakehurst.wiremock.client.WireMock;
import com.github.tomakehurst.wiremock.http.Fault;
import com.github.tomakehurst.wiremock.http.Response;
import com.github.tomakehurst.wiremock.http.ResponseDefinition;
import dev.kiri.sandbox.fixture.CatalogProxy;
import dev.kiri.sandbox.fixture.Json;
import dev.kiri.sandbox.fixture.KiriProcess;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.Spot;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Seeded faults between kiri and any target. A few of each sort run by default, and all of them
 * with {@code -Dkiri.faults=long}.
 */
@MethodSource("dev.kiri.sandbox.behaviour.Target#oneOfEachType")
class FaultCampaignTest extends TargetScenario {
  private static final boolean LONG = "long".equals(System.getProperty("kiri.faults"));
  private static final int MOST_REQUESTS = 70;

  /**
   * kiri gives up at once on a refused token, so to it this is a run cut off with no time for
   * anything more.
   */
  private static final ResponseDefinition CUT =
      CatalogProxy.json(401, "{\"error_code\": \"UNAUTHENTICATED\", \"message\": \"Cut.\"}");

  private CatalogProxy proxy;
  private Map<String, String> environment;
  private List<String> shapeBefore;

  static IntStream cuts() {
    return LONG ? IntStream.rangeClosed(1, 2 * MOST_REQUESTS) : new Random(7).ints(4, 14, 32);
  }

  static IntStream seeds() {
    return IntStream.range(0, LONG ? 25 : 1);
  }

  @BeforeEach
  void standBetween() {
    environment = new HashMap<>(catalog.environment());
    String variable = environment.keySet().stream()
        .filter(name -> environment.get(name).startsWith("http://127.0.0.1"))
        .findFirst()
        .orElseThrow();
    proxy = new CatalogProxy(URI.create(environment.get(variable)));
    environment.put(variable, proxy.uri().toString());
    environment.put("KIRI_HTTP_TIMEOUT", "2");
    environment.forEach(project::setVariable);
    catalog.setForeignTag(customer, "legal_hold", "yes");
    shapeBefore = catalog.shape(customer);
  }

  @AfterEach
  void stepAside() {
    proxy.close();
  }

  /** An odd cut loses a request, and the even one after it only that request's answer. */
  @ParameterizedTest
  @MethodSource("cuts")
  void aPushCutAtAnyRequestIsFinishedByTheSameCommand(int cut) {
    int served = cut / 2;
    AtomicInteger requests = new AtomicInteger();
    proxy.intercept(
        call -> requests.incrementAndGet() > served ? Optional.of(CUT) : Optional.empty());
    proxy.rewrite((call, response) -> cut % 2 == 0 && requests.get() >= served
        ? Response.response().status(401).body(CUT.getBody()).build()
        : response);

    int exitCode = project.push().exitCode();

    assumeTrue(exitCode != 0 || requests.get() > served, "a whole push takes fewer requests");
    assertThat(exitCode).isEqualTo(3);
    assertConvergesAndCanBeTakenOff();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void underAMixOfFaultsARunIsRightOrSaysWhyNot(int seed) {
    Random random = new Random(seed);
    proxy.intercept(call -> random.nextInt(6) == 0 ? Optional.of(fault(random)) : Optional.empty());
    proxy.rewrite((call, response) ->
        random.nextInt(12) == 0 && response.getBody() != null && response.getBody().length > 2
            ? Response.response()
                .status(response.getStatus())
                .body(Arrays.copyOf(response.getBody(), response.getBody().length / 2))
                .build()
            : response);

    assertThat(project.verify().exitCode()).as("a verify of bare tables").isIn(1, 3);
    Run push = project.push();

    proxy.heal();
    if (push.exitCode() == 0) {
      assertThat(project.verify().exits(0).findingsByTable()).containsExactly("foreign customer");
    } else {
      assertThat(push.err()).contains("error: ").doesNotContain("bug");
    }
    assertConvergesAndCanBeTakenOff();
  }

  @Test
  void aListingWhosePageTokenRepeatsIsNeverClean() {
    project.push().exits(0);
    proxy.rewrite((call, response) -> {
      if (!call.url().matches(".*/tables(\\?.*)?")) {
        return response;
      }
      ObjectNode page = response.getStatus() == 200
          ? (ObjectNode) Json.parse(response.getBodyAsString())
          : JsonNodeFactory.instance.objectNode();
      return Response.response()
          .status(200)
          .body(page.put(
                  call.url().contains("/namespaces/") ? "next-page-token" : "next_page_token",
                  "again")
              .toString())
          .build();
    });

    assertThat(project.verify().exits(3).err()).contains("repeats a page token");
  }

  @Test
  void underSteadyThrottlingItSendsFewerAtOnceAndFinishes() {
    AtomicInteger inFlight = new AtomicInteger();
    AtomicInteger refused = new AtomicInteger();
    proxy.intercept(call -> {
      boolean crowded = inFlight.incrementAndGet() > 1;
      LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
      inFlight.decrementAndGet();
      refused.addAndGet(crowded ? 1 : 0);
      return crowded ? Optional.of(CatalogProxy.json(429, "{}")) : Optional.empty();
    });

    project.push().exits(0);

    assertThat(refused).hasPositiveValue();
    assertConvergesAndCanBeTakenOff();
  }

  @ParameterizedTest
  @ValueSource(strings = {"catalog push --no-dry-run", "catalog pull"})
  void aKilledProcessIsFinishedByTheSameCommand(String command) throws IOException {
    CompletableFuture<Process> process = new CompletableFuture<>();
    AtomicInteger counted = new AtomicInteger();
    proxy.rewrite((call, response) -> {
      boolean counts =
          command.contains("pull") || (call.isWrite() && !call.body().contains("SELECT"));
      if (counts && counted.incrementAndGet() == 4) {
        process.join().destroyForcibly().onExit().join();
      }
      return response;
    });
    process.complete(project.start(command));

    assertThat(process.join().onExit().join().exitValue()).isEqualTo(KiriProcess.KILLED);
    proxy.heal();
    project.kiri(command).exits(0);
    assertConvergesAndCanBeTakenOff();
  }

  /** A tag that a cut had left unowned would survive the prune. */
  private void assertConvergesAndCanBeTakenOff() {
    proxy.heal();
    project.push().exits(0);
    assertThat(project.verify().exits(0).findingsByTable()).containsExactly("foreign customer");
    assertThat(catalog.tags(email)).containsEntry("mask", "email");

    List.of(ORDERS, CUSTOMER, REVENUE).forEach(project::delete);
    project.push("--prune", "--accept-risk").exits(0);

    assertThat(catalog.tags(email)).isEmpty();
    assertThat(catalog.tags(Spot.of(customer)).keySet()).isSubsetOf("legal_hold");
    assertThat(catalog.foreignTag(customer, "legal_hold")).contains("yes");
    assertThat(catalog.comment(Spot.of(customer, "note"))).isEqualTo(NOTE.comment());
    assertThat(catalog.shape(customer)).isEqualTo(shapeBefore);
  }

  private static ResponseDefinition fault(Random random) {
    return switch (random.nextInt(6)) {
      case 0 -> CatalogProxy.json(429, "{}");
      case 1 -> CatalogProxy.json(503, "");
      case 2 -> WireMock.aResponse().withFault(Fault.CONNECTION_RESET_BY_PEER).build();
      case 3 -> WireMock.aResponse().withStatus(503).withFixedDelay(2_500).build();
      case 4 ->
        WireMock.aResponse()
            .withStatus(502)
            .withBody("<html>Bad Gateway</html>")
            .build();
      default ->
        WireMock.aResponse()
            .withStatus(200)
            .withBody("<html>Please sign in</html>")
            .build();
    };
  }
}
