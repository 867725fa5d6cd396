package dev.kiri.sandbox.unity;

import static com.github.tomakehurst.wiremock.client.WireMock.aResponse;
import static dev.kiri.sandbox.fixture.CatalogProxy.json;
import static dev.kiri.sandbox.unity.UnityCatalog.PROXY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.tomakehurst.wiremock.http.Fault;
import com.github.tomakehurst.wiremock.http.Response;
import com.github.tomakehurst.wiremock.http.ResponseDefinition;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.CatalogProxy;
import dev.kiri.sandbox.fixture.CatalogProxy.Call;
import dev.kiri.sandbox.fixture.JsonText;
import dev.kiri.sandbox.fixture.LiveCatalog;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.ShopScenario;
import dev.kiri.sandbox.fixture.Spot;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real server behind a proxy that fails as networks and gateways do. */
class HttpFaultsTest extends ShopScenario {
  private static final String TOKEN = "token-that-must-stay-secret";
  private static final ResponseDefinition SERVER_ERROR =
      json(500, "{\"error_code\": \"INTERNAL\", \"message\": \"Broken.\"}");
  private static final ResponseDefinition DENIED = json(
      403,
      "{\"error\": {\"message\": \"Not yours.\", \"type\": \"PermissionDeniedException\", \"code\": 403}}");

  /** This server's page token is the last name seen, and every table's name sorts after "0". */
  private static final ResponseDefinition EMPTY_FIRST_PAGE =
      json(200, "{\"tables\": [], \"next_page_token\": \"0\"}");

  @Override
  protected LiveCatalog newCatalog() {
    return new UnityCatalog();
  }

  @Test
  void aLivePushSendsExactlyTheCallsOfTheDryRun() {
    assertPushSendsThePlan("--accept-risk");

    project.replace(CUSTOMER, "tier:gold", "rank:gold");
    project.replace(CUSTOMER, "Where receipts go.", "Where invoices go.");
    project.delete(REVENUE);
    assertPushSendsThePlan("--prune", "--accept-risk");
  }

  @Test
  void aFailedPageIsUnknownAndNotMissing() {
    project.pushHandingOver().exits(0);
    PROXY.intercept(call -> listsGold(call)
        ? Optional.of(isFirstPage(call) ? EMPTY_FIRST_PAGE : SERVER_ERROR)
        : Optional.empty());

    Run verify = project.kiri("catalog verify").exits(3);

    assertThat(verify.out() + verify.err()).doesNotContain("missing");
    assertSendsNoWrite(() -> project.push("--prune", "--accept-risk").exits(3));
  }

  @ParameterizedTest
  @ValueSource(strings = {"<html>Please sign in</html>", "{\"tables\": [{\"name\": \"rev", ""})
  void anAnswerThatIsNoListingIsUnknownAndNotClean(String body) {
    project.pushHandingOver().exits(0);
    project.delete(REVENUE);
    PROXY.answer(HttpFaultsTest::listsGold, json(200, body));

    project.verify().exits(3);
  }

  @Test
  void anEndpointThatTheServerLacksIsUnknownAndNotMissing() {
    PROXY.answer(
        call -> call.url().contains("/tables"),
        json(404, "{\"error_code\": \"ENDPOINT_NOT_FOUND\"}"));

    assertThat(project.verify().exits(3).out()).doesNotContain("missing");
  }

  @Test
  void readsOnPastAnEmptyPage() {
    project.pushHandingOver().exits(0);
    project.delete(REVENUE);
    PROXY.answer(call -> listsGold(call) && isFirstPage(call), EMPTY_FIRST_PAGE);

    assertThat(project.verify().exits(1).findingsByTable()).containsExactly("extra revenue");
  }

  @Test
  void aListingThatNeverEndsIsUnknown() {
    PROXY.answer(HttpFaultsTest::listsGold, EMPTY_FIRST_PAGE);

    project.verify().exits(3);
  }

  @Test
  void triesAThrottledReadAndWriteAgain() {
    ResponseDefinition throttled =
        aResponse().withStatus(429).withHeader("Retry-After", "1").build();
    Map<Boolean, Call> refused = new ConcurrentHashMap<>();
    PROXY.intercept(call -> refused.putIfAbsent(call.isWrite(), call) == null
        ? Optional.of(throttled)
        : Optional.empty());

    project.pushHandingOver().exits(0);

    assertThat(refused.values())
        .hasSize(2)
        .allSatisfy(
            call -> assertThat(PROXY.calls()).filteredOn(call::equals).hasSizeGreaterThan(1));
    assertInStep();
  }

  @ParameterizedTest
  @ValueSource(strings = {"set-columns", "set-properties", "\"owner\""})
  void settlesAWriteWhoseAnswerWasLost(String writeHolding) {
    AtomicBoolean lost = new AtomicBoolean();
    PROXY.rewrite((call, response) -> call.body().contains(writeHolding) && !lost.getAndSet(true)
        ? Response.response().fault(Fault.CONNECTION_RESET_BY_PEER).build()
        : response);

    Run push = project.pushHandingOver().exits(0);

    assertThat(lost).isTrue();
    assertThat(push.records())
        .extracting(call -> call.path("status").asText())
        .containsOnly("applied");
    assertInStep();
  }

  @Test
  void aFailedWriteStopsThatTableOnly() {
    PROXY.answer(call -> call.isWrite() && call.url().endsWith("customer"), DENIED);

    Run push = project.pushHandingOver().exits(1);

    List<JsonNode> calls = push.recordsFor(customer);
    assertThat(calls.get(0).path("status").asText()).isEqualTo("failed");
    assertThat(calls.get(0).path("error").asText()).contains("Not yours.");
    assertThat(calls.subList(1, calls.size()))
        .extracting(call -> call.path("status").asText())
        .containsOnly("skipped");
    assertThat(project.verify().exits(1).findingsByTable()).containsExactly("missing customer");
  }

  @Test
  void aPushCutShortAfterEachWriteIsFinishedByTheSameCommand() {
    int calls = project.plan("--urn", "customer").exits(0).records().size();

    for (int run = 1; run <= calls; run++) {
      AtomicInteger writes = new AtomicInteger();
      PROXY.answer(call -> call.isWrite() && writes.incrementAndGet() > 1, DENIED);
      project.forgetLocalState();
      project.pushHandingOver("--urn", "customer").exits(run < calls ? 1 : 0);
    }

    assertThat(project.verify("--urn", "customer").exits(0).findings()).isEmpty();
  }

  @Test
  void keepsTheBeforeValuesOnDiskBeforeItSendsACall() {
    catalog.setComment(Spot.of(revenue), "Ours, since 2019.");
    List<String> keptAtFirstWrite = new CopyOnWriteArrayList<>();
    PROXY.intercept(call -> {
      if (call.body().contains("Revenue so far.")) {
        keptAtFirstWrite.addAll(project.filesUnder(".kiri/runs"));
      }
      return Optional.empty();
    });

    project.push("--urn", "revenue", "--accept-risk").exits(0);

    assertThat(keptAtFirstWrite).anyMatch(kept -> kept.contains("Ours, since 2019."));
  }

  @Test
  void aBadTokenIsOneLineThatDoesNotHoldIt() {
    project.kiri("catalog import").exits(0);
    project.setVariable("UC_TOKEN", TOKEN);
    PROXY.answer(
        call -> true,
        json(
            401,
            "{\"error_code\": \"UNAUTHENTICATED\", \"message\": \"Bad token " + TOKEN + "\"}"));

    for (Run run : List.of(project.verify(), project.push())) {
      assertThat(run.exits(3).err())
          .hasLineCount(1)
          .containsIgnoringCase("token")
          .doesNotContain(TOKEN);
      assertThat(run.out()).isEmpty();
    }
  }

  @Test
  void aTokenReachesNoOutputAndNoFile() {
    project.setVariable("UC_TOKEN", TOKEN);

    List<Run> runs = List.of(
        project.plan().exits(0),
        project.pushHandingOver().exits(0),
        project.verify().exits(0));

    assertThat(runs).noneMatch(run -> (run.out() + run.err()).contains(TOKEN));
    assertThat(project.filesUnder(".kiri")).isNotEmpty().noneMatch(file -> file.contains(TOKEN));
  }

  @Test
  void anUnreachableServerIsOneLine() throws IOException {
    project.kiri("catalog import").exits(0);
    // Bound but not listening: the port is this test's own, and refuses every connection.
    try (Socket closed = new Socket()) {
      closed.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      String host = "127.0.0.1:" + closed.getLocalPort();
      project.setVariable("UC_HOST", "http://" + host);

      assertThat(project.verify().exits(3).err()).hasLineCount(1).contains(host);
    }
  }

  @Test
  void doesNotFollowARedirectToAnotherHost() {
    project.setVariable("UC_TOKEN", TOKEN);
    try (CatalogProxy elsewhere = new CatalogProxy(SharedUnity.SERVER.uri())) {
      PROXY.intercept(call -> Optional.of(aResponse()
          .withStatus(307)
          .withHeader("Location", elsewhere.uri() + call.url())
          .build()));

      project.push().exits(3);

      assertThat(elsewhere.calls()).isEmpty();
    }
  }

  private void assertPushSendsThePlan(String... options) {
    Run plan = project.plan(options).exits(0);
    PROXY.reset();

    project.push(options).exits(0);

    assertThat(PROXY.writes()).isNotEmpty().hasSameSizeAs(plan.records());
    for (SeedTableName table : List.of(orders, customer, revenue)) {
      assertThat(PROXY.writes())
          .filteredOn(call -> call.url().endsWith(table.table()))
          .extracting(call -> tuple(call.method(), call.url(), JsonText.parse(call.body())))
          .containsExactlyElementsOf(plan.recordsFor(table).stream()
              .map(call -> tuple(
                  call.path("method").asText(), call.path("path").asText(), call.path("payload")))
              .toList());
    }
  }

  private static boolean listsGold(Call call) {
    return call.url().contains("/tables?") && call.url().contains("schema_name=gold");
  }

  private static boolean isFirstPage(Call call) {
    return !call.url().contains("page_token=");
  }
}
