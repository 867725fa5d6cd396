package dev.kiri.sandbox.iceberg;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.channels.ServerSocketChannel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.iceberg.inmemory.InMemoryCatalog;
import org.apache.iceberg.rest.RESTCatalogAdapter;
import org.apache.iceberg.rest.RESTCatalogServlet;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.ee10.servlet.ServletHolder;
import org.eclipse.jetty.server.Server;

/**
 * Apache Iceberg's own REST servlet, started once. It checks no token, knows no prefix and pages
 * only on request, so a thin front adds those.
 */
final class IcebergServer {
  static final IcebergServer SHARED = new IcebergServer();
  static final String PREFIX = "warehouses/analytics";

  /** The header by which the tests' own client gets past the front. */
  static final String DIRECT = "X-Direct";

  private final Server jetty =
      new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
  private volatile RESTCatalogServlet iceberg;
  private volatile Predicate<String> admits;
  private volatile boolean pages;

  private IcebergServer() {
    reset();
    ServletContextHandler context = new ServletContextHandler();
    context.addServlet(new ServletHolder(new Front()), "/*");
    jetty.setHandler(context);
    try {
      jetty.start();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  /** Starts over with an empty warehouse that is open to all. */
  void reset() {
    InMemoryCatalog warehouse = new InMemoryCatalog();
    warehouse.initialize("warehouse", Map.of("warehouse", "memory://lake"));
    iceberg = new RESTCatalogServlet(new RESTCatalogAdapter(warehouse));
    admits = authorization -> true;
    pages = false;
  }

  void admitOnly(Predicate<String> authorization) {
    admits = authorization;
  }

  void listOneItemAPage() {
    pages = true;
  }

  URI uri() {
    return URI.create("http://127.0.0.1:" + jetty.getURI().getPort());
  }

  List<InetSocketAddress> boundAddresses() {
    return Stream.of(jetty.getConnectors())
        .map(connector -> ((ServerSocketChannel) connector.getTransport()).socket())
        .map(socket -> (InetSocketAddress) socket.getLocalSocketAddress())
        .toList();
  }

  private final class Front extends HttpServlet {
    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response)
        throws ServletException, IOException {
      String authorization = requireNonNullElse(request.getHeader("Authorization"), "");
      if (request.getHeader(DIRECT) != null) {
        iceberg.service(request, response);
      } else if (admits.test(authorization)) {
        iceberg.service(new Routed(request), response);
      } else {
        response.setStatus(401);
        response
            .getWriter()
            .write(IcebergCatalog.error(401, "NotAuthorizedException", "Refused " + authorization));
      }
    }
  }

  private final class Routed extends HttpServletRequestWrapper {
    Routed(HttpServletRequest request) {
      super(request);
    }

    @Override
    public String getRequestURI() {
      return super.getRequestURI().replace("/v1/" + PREFIX + "/", "/v1/");
    }

    @Override
    public Map<String, String[]> getParameterMap() {
      Map<String, String[]> parameters = new HashMap<>(super.getParameterMap());
      if (pages) {
        parameters.put("pageSize", new String[] {"1"});
        parameters.putIfAbsent("pageToken", new String[] {""});
      }
      return parameters;
    }
  }
}
