package dev.kiri.planner.waiver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.Location;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.contracts.waivers.Waiver;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WaiversTest {
  private static final String TODAY = "2027-01-15";
  private static final WaiverSubject REVENUE = new WaiverSubject(
      ObjectKind.TABLE,
      ObjectId.ofTable("acme", "gold", "revenue"),
      "kiri:asset:gold:revenue",
      "gold",
      List.of("revenue", "Monthly revenue"),
      List::of);

  @ParameterizedTest
  @CsvSource({
    "revenue,,true",
    "REVENUE,n,true",
    "Monthly revenue#n,N,true",
    "gold.revenue#n,n,true",
    "acme.gold.revenue#n,n,true",
    "acme.gold.revenue#n,name,false",
    "acme.gold.revenue#n,,false",
    "acme.gold.revenue#*,,false",
    "kiri:asset:gold:revenue#n,n,true",
    "urn:kirimana:gold:revenue::n,n,true",
    "kiri:asset:silver:revenue,,false",
    "kiri:asset:gold:*,n,true",
    "*,,true",
    "acme.*,,true",
    "*.gold.*#n*,name,true",
    "gold.*,,true",
    "rev*,,true",
    "g*,,false",
    "k*,,false",
    "acme.gold,,false",
    "other.gold.revenue,,false",
    "table:revenue,,true",
    "volume:acme.gold.revenue,,false"
  })
  void anObjectIsAnyReferenceOrAPattern(String object, String column, boolean covered) {
    assertThat(waiving(object).on(REVENUE).reasonFor("stale", column).isPresent())
        .isEqualTo(covered);
    assertThat(waiving(object).on(REVENUE).reasonFor("missing", column)).isEmpty();
  }

  @Test
  void anExactNameMatchesOnlyItself() {
    Waivers waivers = waiving(WaiverPattern.exactly("c.s.a*#\\", "n*#"));

    assertThat(waivers.on(table("a*#\\")).reasonFor("stale", "n*#")).contains("Why");
    assertThat(waivers.on(table("a*#\\")).reasonFor("stale", "no#")).isEmpty();
    assertThat(waivers.on(table("ab#\\")).reasonFor("stale", "n*#")).isEmpty();
  }

  @Test
  void everyWaiverThatCoversAFindingIsUsedAndTheRestAreNot() {
    Waivers waivers = waiving("revenue", "*#n", "revenu", "prod.gold.revenue");

    waivers.on(REVENUE).reasonFor("stale", "n");

    assertThat(waivers.unused(Set.of("stale"), place -> place.catalog().equals("prod"), "here"))
        .singleElement()
        .satisfies(problem -> assertThat(problem.cause()).contains("'revenu' is unused"));
    assertThat(waivers.unused(Set.of("pii-leak"), place -> false, "here")).isEmpty();
  }

  @Test
  void anExpiredWaiverCoversNothingAndSaysSo() {
    Waivers waivers = new Waivers(
        List.of(new Waiver("stale", "*", "Why", "2027-01-14", new Location("waivers.yml", 3))),
        TODAY);

    assertThat(waivers.on(REVENUE).reasonFor("stale", null)).isEmpty();
    assertThat(waivers.expired(Set.of("stale"))).hasSize(1);
    assertThat(waivers.unused(Set.of("stale"), place -> false, "here")).isEmpty();
    assertThat(waivers.liftedSince(List.of(Waiver.of("stale", "*", "Why"))).has("stale"))
        .isTrue();
  }

  private static WaiverSubject table(String name) {
    return WaiverSubject.undescribed(ObjectId.ofTable("c", "s", name), null, false);
  }

  private static Waivers waiving(String... objects) {
    return new Waivers(
        Stream.of(objects).map(object -> Waiver.of("stale", object, "Why")).toList(), TODAY);
  }
}
