package dev.kiri.sandbox.behaviour;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.tomakehurst.wiremock.client.WireMock;
import com.github.tomakehurst.wiremock.http.Fault;
import com.github.tomakehurst.wiremock.http.Response;
import com.github.tomakehurst.wiremock.http.ResponseDefinition;
import dev.kiri.sandbox.fixture.CatalogProxy;
import dev.kiri.sandbox.fixture.JsonText;
import java.util.Arrays;
import java.util.Optional;

/** What networks and gateways do to one request. */
enum NetworkFault {
  THROTTLED("HTTP 429"),
  UNAVAILABLE("HTTP 503"),
  ERROR_PAGE("HTTP 502"),
  SIGN_IN_PAGE("not whole JSON"),
  RESET("reset"),
  STALL("timed out"),
  CUT_OFF_JSON("not whole JSON"),
  REPEATED_PAGE_TOKEN("repeats a page token");

  /** What kiri is given as its time-out, which a stall outlasts. */
  static final int TIMEOUT_SECONDS = 1;

  private static final String TOKEN = "again";

  /** What kiri says if it gives up. */
  final String cause;

  NetworkFault(String cause) {
    this.cause = cause;
  }

  static boolean listsTables(CatalogProxy.Call call) {
    return call.url().matches(".*/tables(\\?.*)?");
  }

  static boolean followsTheRepeatedToken(CatalogProxy.Call call) {
    return call.url().endsWith("oken=" + TOKEN);
  }

  boolean canBefall(CatalogProxy.Call call) {
    return this != REPEATED_PAGE_TOKEN || listsTables(call);
  }

  /** An answer in the server's place, or empty where the server acts and its answer is spoilt. */
  Optional<ResponseDefinition> answer() {
    return switch (this) {
      case THROTTLED -> Optional.of(CatalogProxy.json(429, "{}"));
      case UNAVAILABLE -> Optional.of(CatalogProxy.json(503, ""));
      case ERROR_PAGE -> Optional.of(page(502, "<html>Bad Gateway</html>"));
      case SIGN_IN_PAGE -> Optional.of(page(200, "<html>Please sign in</html>"));
      case RESET, STALL, CUT_OFF_JSON, REPEATED_PAGE_TOKEN -> Optional.empty();
    };
  }

  Response spoil(CatalogProxy.Call call, Response response) {
    Response.Builder spoilt = Response.response().status(response.getStatus());
    byte[] body = requireNonNullElse(response.getBody(), new byte[0]);
    return switch (this) {
      case THROTTLED, UNAVAILABLE, ERROR_PAGE, SIGN_IN_PAGE -> response;
      case RESET -> spoilt.fault(Fault.CONNECTION_RESET_BY_PEER).build();
      case STALL ->
        spoilt.body(body).incrementInitialDelay(2_000L * TIMEOUT_SECONDS).build();
      case CUT_OFF_JSON -> spoilt.body(Arrays.copyOf(body, body.length / 2)).build();
      case REPEATED_PAGE_TOKEN ->
        spoilt.status(200).body(withToken(call, response)).build();
    };
  }

  /** A server that refuses the token is made to give an empty page. */
  private static String withToken(CatalogProxy.Call call, Response response) {
    ObjectNode page = response.getStatus() == 200
        ? (ObjectNode) JsonText.parse(response.getBodyAsString())
        : JsonNodeFactory.instance.objectNode();
    return page.put(
            call.url().contains("/namespaces/") ? "next-page-token" : "next_page_token", TOKEN)
        .toString();
  }

  private static ResponseDefinition page(int status, String html) {
    return WireMock.aResponse().withStatus(status).withBody(html).build();
  }
}
