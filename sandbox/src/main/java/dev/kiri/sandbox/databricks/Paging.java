package dev.kiri.sandbox.databricks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Cuts lists into pages. What the caller may not see is dropped afterwards, so a page can be short.
 */
record Paging(Set<Quirk> quirks) {
  /** An order that no client should come to rely on. */
  static final Comparator<String> SCRAMBLED = Comparator.<String>comparingInt(
          name -> Integer.reverse(name.hashCode()))
      .thenComparing(Comparator.naturalOrder());

  // Survives the trip back only if it is URL-encoded.
  private static final String TOKEN = "a+b/c&d=";

  <T> Reply page(
      Exchange exchange,
      String key,
      List<T> items,
      int cap,
      Function<T, Optional<JsonNode>> render) {
    Map<String, String> query = exchange.call().query();
    int asked = number(query.getOrDefault("max_results", query.getOrDefault("page_size", "0")));
    String token = query.get("page_token");
    ObjectNode page = Reply.object();
    if (token == null
        && quirks.contains(Quirk.EMPTY_PAGES)
        && !exchange.caller().admin()) {
      return Reply.ok(page.put("next_page_token", TOKEN + 0));
    }
    if (token != null && !token.startsWith(TOKEN)) {
      throw ApiError.invalid("Invalid page token.");
    }
    int from = token == null ? 0 : Math.min(items.size(), number(token.substring(TOKEN.length())));
    int to = Math.min(items.size(), from + (asked == 0 ? cap : Math.min(asked, cap)));
    for (T item : items.subList(from, to)) {
      render.apply(item).ifPresent(json -> page.withArrayProperty(key).add(json));
    }
    return Reply.ok(to < items.size() ? page.put("next_page_token", TOKEN + to) : page);
  }

  static int number(String text) {
    if (!text.matches("\\d{1,9}")) {
      throw ApiError.invalid("Expected a number from 0, not " + text);
    }
    return Integer.parseInt(text);
  }
}
