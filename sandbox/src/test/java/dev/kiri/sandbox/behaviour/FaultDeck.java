package dev.kiri.sandbox.behaviour;

import dev.kiri.sandbox.fixture.CatalogProxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;

/** One fault of each kind, dealt in a seeded order to some of the requests that pass a proxy. */
final class FaultDeck {
  private final SplittableRandom random;
  private final int gap;
  private final List<NetworkFault> cards = new ArrayList<>(List.of(NetworkFault.values()));

  private final Map<CatalogProxy.Call, NetworkFault> underWay = new ConcurrentHashMap<>();

  /** About one request in {@code gap} gets a card. */
  FaultDeck(int seed, int gap) {
    this.random = new SplittableRandom(seed);
    this.gap = gap;
  }

  void dealAt(CatalogProxy proxy) {
    proxy.intercept(call -> draw(call).flatMap(fault -> {
      underWay.put(call, fault);
      return fault.answer();
    }));
    proxy.rewrite((call, response) -> {
      NetworkFault fault = underWay.remove(call);
      return fault == null ? response : fault.spoil(call, response);
    });
  }

  synchronized boolean hasCards() {
    return !cards.isEmpty();
  }

  private synchronized Optional<NetworkFault> draw(CatalogProxy.Call call) {
    if (NetworkFault.followsTheRepeatedToken(call)) {
      return Optional.of(NetworkFault.REPEATED_PAGE_TOKEN);
    }
    List<NetworkFault> fitting =
        cards.stream().filter(card -> card.canBefall(call)).toList();
    if (fitting.isEmpty() || random.nextInt(gap) != 0) {
      return Optional.empty();
    }
    NetworkFault card = fitting.get(random.nextInt(fitting.size()));
    cards.remove(card);

    return Optional.of(card);
  }
}
