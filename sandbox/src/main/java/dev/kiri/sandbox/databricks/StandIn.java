package dev.kiri.sandbox.databricks;

import static com.github.tomakehurst.wiremock.client.WireMock.aResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.any;
import static com.github.tomakehurst.wiremock.client.WireMock.anyUrl;
import static com.github.tomakehurst.wiremock.core.WireMockConfiguration.options;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.tomakehurst.wiremock.WireMockServer;
import com.github.tomakehurst.wiremock.extension.ResponseDefinitionTransformerV2;
import com.github.tomakehurst.wiremock.http.ResponseDefinition;
import com.github.tomakehurst.wiremock.stubbing.ServeEvent;
import java.net.URI;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/** Serves a {@link StandInWorkspace} on one loopback port, and its result downloads on another. */
public final class StandIn implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";

  private final AtomicReference<StandInWorkspace> current = new AtomicReference<>();
  private final WireMockServer api = start(call -> workspace().answer(call));
  private final WireMockServer storage = start(call -> workspace().download(call));

  /** Serves an empty workspace from now on, in place of any earlier one. */
  public StandInWorkspace newWorkspace() {
    current.set(new StandInWorkspace(uriOf(api), uriOf(storage)));
    return workspace();
  }

  @Override
  public void close() {
    api.stop();
    storage.stop();
  }

  private StandInWorkspace workspace() {
    return requireNonNull(current.get(), "call newWorkspace() first");
  }

  private static URI uriOf(WireMockServer server) {
    return URI.create("http://" + LOOPBACK + ":" + server.port());
  }

  private static WireMockServer start(Function<ApiRequest, Reply> handler) {
    WireMockServer server = new WireMockServer(options()
        .bindAddress(LOOPBACK)
        .dynamicPort()
        .containerThreads(100)
        .gzipDisabled(true)
        .http2PlainDisabled(true)
        .templatingEnabled(false)
        .stubRequestLoggingDisabled(true)
        .disableRequestJournal()
        .extensions(new Handler(handler)));
    server.start();
    server.stubFor(any(anyUrl()).willReturn(aResponse()));
    return server;
  }

  private record Handler(Function<ApiRequest, Reply> handler)
      implements ResponseDefinitionTransformerV2 {
    @Override
    public ResponseDefinition transform(ServeEvent event) {
      Reply reply = handler.apply(ApiRequest.of(event.getRequest()));
      return aResponse()
          .withStatus(reply.status())
          .withHeader("Content-Type", "application/json")
          .withBody(reply.body().toString().getBytes(UTF_8))
          .withFixedDelay(Math.toIntExact(reply.delay().toMillis()))
          .build();
    }

    @Override
    public String getName() {
      return "workspace";
    }
  }
}
