package dev.kiri.sandbox.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.github.tomakehurst.wiremock.http.Response;
import com.github.tomakehurst.wiremock.http.ResponseDefinition;
import dev.kiri.sandbox.fixture.CatalogProxy;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/** A push that gets no further than one of its requests. */
@MethodSource("dev.kiri.sandbox.behaviour.TargetUnderTest#local")
class CutCampaignTest extends Campaign {
  /**
   * kiri gives up at once on a refused token, so to it this is a run cut off with no time for
   * anything more.
   */
  private static final ResponseDefinition CUT =
      CatalogProxy.json(401, "{\"error_code\": \"UNAUTHENTICATED\", \"message\": \"Cut.\"}");

  /**
   * @param request the first request, from 0, that gets no answer
   * @param served whether the server carries it out all the same
   */
  private record Cut(int request, boolean served) {}

  /** An uncut run shows which requests there are. Each round then cuts one of each push. */
  @Test
  void aFirstPushAndAPruneAreFinishedByTheSameCommand(@TempDir Path shops) {
    project.addTargetKey("concurrency: 1");
    List<Cut> ofPush = cutsOf("--accept-risk");
    List<String> governed = annotations();
    retireEveryContract();
    List<Cut> ofPrune = cutsOf(PRUNE);

    for (int round = 0; round < Math.max(ofPush.size(), ofPrune.size()); round++) {
      startOver(shops.resolve("shop" + round));
      Cut first = ofPush.get(round % ofPush.size());
      Cut second = ofPrune.get(round % ofPrune.size());
      assertThatCode(() -> {
            cutAndFinish(first, "--accept-risk");
            assertThat(annotations()).isEqualTo(governed);
            assertGoverned();
            retireEveryContract();
            cutAndFinish(second, PRUNE);
            assertOnlyOtherPeoplesWorkIsLeft();
          })
          .as("the push at %s, the prune at %s", first, second)
          .doesNotThrowAnyException();
    }
  }

  /** Pushes, and gives every cut of that push, or one of each sort among its writes. */
  private List<Cut> cutsOf(String... options) {
    proxy.reset();
    project.push(options).exits(0);
    List<CatalogProxy.Call> calls = proxy.calls();
    if (LONG) {
      System.out.printf("%s: cutting each of %d requests in two ways%n", target, calls.size());
      return IntStream.range(0, 2 * calls.size())
          .mapToObj(index -> new Cut(index / 2, index % 2 == 1))
          .toList();
    }
    int[] writes = IntStream.range(0, calls.size())
        .filter(index -> changesTheCatalog(calls.get(index)))
        .toArray();
    Random random = new Random(7);
    return Stream.of(false, true)
        .map(served -> new Cut(writes[random.nextInt(writes.length)], served))
        .toList();
  }

  private void startOver(Path folder) {
    stepAside();
    openShop(folder);
    standBetween();
    project.addTargetKey("concurrency: 1");
  }

  private void cutAndFinish(Cut cut, String... options) {
    proxy.reset();
    int lastServed = cut.served() ? cut.request() : cut.request() - 1;
    proxy.answer(call -> proxy.calls().size() - 1 > lastServed, CUT);
    proxy.rewrite((call, response) -> proxy.calls().size() > cut.request()
        ? Response.response().status(401).body(CUT.getBody()).build()
        : response);
    project.push(options).exits(3);

    proxy.heal();
    project.forgetLocalState();
    project.push(options).exits(0);
  }
}
