package dev.kiri.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.catalog.OpenProject;
import dev.kiri.cli.mcp.StdioServer;
import dev.kiri.cli.mcp.ToolAnswers;
import dev.kiri.cli.run.OpenGraph;
import dev.kiri.contracts.config.Project;
import dev.kiri.targets.Targets;
import java.io.BufferedReader;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A server that has gone deaf would leave these waiting for ever. */
@Timeout(120)
class McpTest {
  private static final String OPENING = """
      {"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}
      {"jsonrpc":"2.0","method":"notifications/initialized"}
      """;

  @TempDir
  Path folder;

  private final List<String> warnings = new CopyOnWriteArrayList<>();

  /** The id and code of each error reply. */
  private final List<String> refusals = new ArrayList<>();

  @BeforeEach
  void createProject() {
    Invocation.in(folder, "init");
  }

  @Test
  void aLineThatIsNoMessageIsRefusedAndTheNextIsServed() throws Exception {
    JsonNode answer = answerAfter(
        "\nhello\n{\"id\":7\n{} {}\nnull\n{\"id\":8}\n", "describe", "{\"ref\":\"customer\"}");

    assertThat(refusals)
        .containsExactly("null -32700", "null -32700", "null -32700", "null -32600", "8 -32600");
    assertThat(answer.path("id").asText()).isEqualTo("unity.silver.customer");
    assertThat(answer.path("drifts").isNull()).as("unknown before any verify").isTrue();
    assertThat(warnings).hasSize(5);
  }

  @Test
  void searchNamesItsFieldsAsTheOtherToolsDo() throws Exception {
    assertThat(answerAfter("", "search", "{\"query\":\"email\"}")
            .at("/results/0/is_pii")
            .asBoolean())
        .isTrue();
  }

  private JsonNode answerAfter(String noise, String tool, String arguments) throws Exception {
    String call = """
        {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"%s","arguments":%s}}
        """.formatted(tool, arguments);
    Project project = Project.load(folder, Map.of(), Targets.PROVIDERS);
    ToolAnswers answers = new ToolAnswers(() ->
        OpenGraph.open(project, null, () -> OpenProject.open(project, null, false, line -> {})));
    Pipe in = Pipe.open();
    Pipe out = Pipe.open();
    FutureTask<Void> server = new FutureTask<>(() -> {
      StdioServer.serve(
          answers,
          "1",
          Channels.newInputStream(in.source()),
          Channels.newOutputStream(out.sink()),
          warnings::add);
      return null;
    });
    new Thread(server).start();
    try (Pipe.SinkChannel client = in.sink();
        BufferedReader replies = new BufferedReader(Channels.newReader(out.source(), UTF_8))) {
      client.write(UTF_8.encode(OPENING + noise + call));
      while (true) {
        JsonNode reply = DeltaFolder.JSON.readTree(replies.readLine());
        if (reply.path("id").asInt() == 1) {
          return DeltaFolder.JSON.readTree(reply.at("/result/content/0/text").asText());
        }
        if (reply.has("error")) {
          refusals.add(reply.get("id") + " " + reply.at("/error/code"));
        }
      }
    } finally {
      server.get();
    }
  }
}
