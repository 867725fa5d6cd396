package dev.kiri.planner.diff;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.Pii;
import dev.kiri.contracts.Placement;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Tag;
import dev.kiri.contracts.naming.Edge;
import dev.kiri.contracts.naming.NamedAsset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Small contracts for planner tests. */
final class Samples {
  static final AssetHeader HEADER = new AssetHeader(
      new Location("customer.yaml", 1),
      "customer",
      "customer",
      AssetHeader.Kind.TABLE,
      null,
      null,
      AssetHeader.Status.ACTIVE,
      Placement.UNSTATED);

  private Samples() {}

  static Edge edge(String upstreamColumn, String column) {
    return new Edge(new NamedAsset(1, "upstream", HEADER), upstreamColumn, column, 3);
  }

  static DesiredState table(String classification, boolean pii, String... tagKeys) {
    Asset asset = new Asset(
        HEADER,
        null,
        null,
        null,
        classification == null ? null : new Stated(classification, 2),
        pii ? new Pii(List.of(), false, 3) : null,
        null,
        null,
        Stream.of(tagKeys).map(key -> new Tag(key, "", 4)).toList(),
        List.of(),
        List.of());
    return new DesiredState(
        FakeTable.NAME, "kiri:asset:table:customer", asset, Map.of(), List.of(), Set.of());
  }
}
