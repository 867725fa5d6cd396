package dev.kiri.graph.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.kiri.catalog.Digests;
import dev.kiri.graph.Estate;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** Writes the page: its markup, Cytoscape.js, kiri's scripts and the data, in one file. */
public final class GraphPage {
  private static final List<String> SCRIPTS = List.of(
      "/META-INF/resources/webjars/cytoscape/3.33.1/dist/cytoscape.min.js",
      "estate.js",
      "layout.js",
      "drawing.js",
      "panel.js",
      "page.js");

  private GraphPage() {}

  public static void write(Estate estate, Writer out) throws IOException {
    List<String> scripts = new ArrayList<>();
    for (String name : SCRIPTS) {
      scripts.add(resource(name));
    }
    // Only these very scripts may run, and nothing may be fetched or sent.
    String policy = "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:;"
        + " style-src 'unsafe-inline'; script-src "
        + scripts.stream().map(GraphPage::hash).collect(joining(" "));
    out.write(resource("page.html")
        .replace("{{policy}}", policy)
        .replace("{{style}}", resource("page.css")));
    out.write("<script type=\"application/json\" id=\"estate\">");
    // In JSON a '<' can only be in a string, and without one no text can end the element.
    out.write(PageData.of(estate).toString().replace("<", "\\u003c"));
    out.write("</script>\n");
    for (String script : scripts) {
      out.write("<script>" + script + "</script>\n");
    }
  }

  /** With the line ends that a browser hashes. */
  private static String resource(String name) throws IOException {
    try (InputStream in = requireNonNull(GraphPage.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    }
  }

  private static String hash(String script) {
    byte[] digest = Digests.of("SHA-256", script.getBytes(UTF_8));
    return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
  }
}
