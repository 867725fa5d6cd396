package dev.kiri.sandbox.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.fixture.CatalogProxy;
import dev.kiri.sandbox.fixture.KiriProcess;
import dev.kiri.sandbox.fixture.Pulled;
import dev.kiri.sandbox.fixture.Spot;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code kill -9} of the real process, once the server has acted and before its answer arrives. */
@MethodSource("dev.kiri.sandbox.behaviour.Campaign#targets")
class KillCampaignTest extends Campaign {
  static IntStream requests() {
    return LONG ? IntStream.of(1, 4, 6) : IntStream.of(4);
  }

  @ParameterizedTest
  @MethodSource("requests")
  void aKilledPushIsFinishedByTheSameCommand(int write) throws IOException {
    killAt(write, Campaign::changesTheCatalog, "catalog push --no-dry-run --accept-risk");

    assertConvergesAndCanBeTakenOff();
  }

  @ParameterizedTest
  @MethodSource("requests")
  void aKilledPullLeavesTheEarlierOneAndIsFinishedByTheSameCommand(int request) throws IOException {
    Pulled graph = new Pulled(project);
    graph.pull();
    List<String> earlier = graph.hashes();
    catalog.dropTable(revenue);
    catalog.setComment(Spot.of(orders), "Changed.");

    killAt(request, call -> true, "catalog pull");

    assertThat(graph.hashes()).isEqualTo(earlier);
    graph.pull();
    assertThat(graph.ids("tables")).containsExactly(orders.toString(), customer.toString());
    assertThat(graph.document("tables", orders).path("comment").asText()).isEqualTo("Changed.");
  }

  private void killAt(int number, Predicate<CatalogProxy.Call> counts, String command)
      throws IOException {
    CompletableFuture<Process> process = new CompletableFuture<>();
    AtomicInteger counted = new AtomicInteger();
    proxy.rewrite((call, response) -> {
      if (counts.test(call) && counted.incrementAndGet() == number) {
        process.join().destroyForcibly().onExit().join();
      }
      return response;
    });
    process.complete(project.start(command));

    assertThat(process.join().onExit().join().exitValue())
        .as(project.read("output.txt"))
        .isEqualTo(KiriProcess.KILLED);
    proxy.heal();
    assertThat(new Pulled(project).query("PRAGMA integrity_check")).containsExactly("ok");
  }
}
