package dev.kiri.sandbox;

import static com.github.tomakehurst.wiremock.client.WireMock.aResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.any;
import static com.github.tomakehurst.wiremock.client.WireMock.anyUrl;
import static com.github.tomakehurst.wiremock.core.WireMockConfiguration.options;

import com.github.tomakehurst.wiremock.WireMockServer;
import com.github.tomakehurst.wiremock.extension.ResponseDefinitionTransformerV2;
import com.github.tomakehurst.wiremock.extension.ResponseTransformerV2;
import com.github.tomakehurst.wiremock.http.Request;
import com.github.tomakehurst.wiremock.http.Response;
import com.github.tomakehurst.wiremock.http.ResponseDefinition;
import com.github.tomakehurst.wiremock.stubbing.ServeEvent;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;

/** WireMock between kiri and a real server: it records kiri's calls and can spoil any of them. */
final class CatalogProxy implements AutoCloseable {
  /** A call kiri made. The URL has its path and query. */
  record Call(String method, String url, String body) {
    static Call of(Request request) {
      return new Call(request.getMethod().getName(), request.getUrl(), request.getBodyAsString());
    }

    boolean isWrite() {
      return !method.equals("GET");
    }
  }

  private final WireMockServer wireMock;
  private final List<Call> calls = new CopyOnWriteArrayList<>();
  private volatile Function<Call, Optional<ResponseDefinition>> interceptor =
      call -> Optional.empty();
  private volatile BiFunction<Call, Response, Response> rewriter = (call, response) -> response;

  CatalogProxy(URI server) {
    wireMock = new WireMockServer(options()
        .bindAddress("127.0.0.1")
        .dynamicPort()
        .gzipDisabled(true)
        .http2PlainDisabled(true)
        .templatingEnabled(false)
        .disableRequestJournal()
        .extensions(new Before(), new After()));
    wireMock.start();
    wireMock.stubFor(any(anyUrl()).willReturn(aResponse().proxiedFrom(server.toString())));
  }

  URI uri() {
    return URI.create("http://127.0.0.1:" + wireMock.port());
  }

  List<Call> calls() {
    return List.copyOf(calls);
  }

  List<Call> writes() {
    return calls.stream().filter(Call::isWrite).toList();
  }

  /**
   * Sees each call before the server does. Where it gives an answer, the server never sees the
   * call.
   */
  void intercept(Function<Call, Optional<ResponseDefinition>> interceptor) {
    this.interceptor = interceptor;
  }

  /** Answers the matching calls in the server's place. */
  void answer(Predicate<Call> matching, ResponseDefinition answer) {
    intercept(call -> matching.test(call) ? Optional.of(answer) : Optional.empty());
  }

  /** Changes answers on their way back, after the server has acted. */
  void rewrite(BiFunction<Call, Response, Response> rewriter) {
    this.rewriter = rewriter;
  }

  /** Lets every call through again. */
  void heal() {
    intercept(call -> Optional.empty());
    rewrite((call, response) -> response);
  }

  void reset() {
    heal();
    calls.clear();
  }

  static ResponseDefinition json(int status, String body) {
    return aResponse()
        .withStatus(status)
        .withHeader("Content-Type", "application/json")
        .withBody(body)
        .build();
  }

  @Override
  public void close() {
    wireMock.stop();
  }

  private final class Before implements ResponseDefinitionTransformerV2 {
    @Override
    public ResponseDefinition transform(ServeEvent event) {
      Call call = Call.of(event.getRequest());
      calls.add(call);
      return interceptor.apply(call).orElse(event.getResponseDefinition());
    }

    @Override
    public String getName() {
      return "before";
    }
  }

  private final class After implements ResponseTransformerV2 {
    @Override
    public Response transform(Response response, ServeEvent event) {
      return rewriter.apply(Call.of(event.getRequest()), response);
    }

    @Override
    public String getName() {
      return "after";
    }
  }
}
