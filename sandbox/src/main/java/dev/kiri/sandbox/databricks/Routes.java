package dev.kiri.sandbox.databricks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The endpoints, and how often each was called. */
final class Routes {
  static final String UC = "/api/2.1/unity-catalog";
  static final String LINEAGE = "/api/2.0/lineage-tracking";

  private record Route(
      String name, Pattern pattern, Set<String> parameters, Function<Exchange, Reply> handler) {}

  private final List<Route> routes = new ArrayList<>();
  private final Map<String, Integer> counts = new TreeMap<>();

  /**
   * Adds an endpoint that takes only the given query parameters.
   *
   * @param name method and path, with a star for each variable segment
   */
  void add(String name, Function<Exchange, Reply> handler, String... parameters) {
    Pattern pattern = Pattern.compile(name.replace(".", "\\.").replace("*", "([^/]+)"));
    routes.add(new Route(name, pattern, Set.of(parameters), handler));
  }

  Reply answer(ApiRequest call, Principal caller) {
    String line = call.method() + " " + call.path();
    for (Route route : routes) {
      Matcher match = route.pattern().matcher(line);
      if (match.matches()) {
        counts.merge(route.name(), 1, Integer::sum);
        if (!route.parameters().containsAll(call.query().keySet())) {
          throw ApiError.invalid("Unknown parameter among " + call.query().keySet());
        }
        List<String> segments = IntStream.rangeClosed(1, match.groupCount())
            .mapToObj(group -> URLDecoder.decode(match.group(group).replace("+", "%2B"), UTF_8))
            .toList();
        return route.handler().apply(new Exchange(call, caller, segments));
      }
    }
    return Reply.error(404, "ENDPOINT_NOT_FOUND", "No API found for '" + line + "'");
  }

  Map<String, Integer> counts() {
    return new TreeMap<>(counts);
  }
}
