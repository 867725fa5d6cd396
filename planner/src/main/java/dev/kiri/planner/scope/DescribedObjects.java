package dev.kiri.planner.scope;

import dev.kiri.contracts.InvalidInputException;
import dev.kiri.contracts.Problem;
import dev.kiri.contracts.naming.NamedAsset;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.Placer;
import dev.kiri.planner.live.Dialect;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which asset describes which table of a target. */
public final class DescribedObjects {
  private DescribedObjects() {}

  /**
   * Leaves out excluded tables. Throws {@link InvalidInputException} if assets cannot be placed, or
   * share a table.
   */
  public static Map<ObjectId, NamedAsset> tablesOf(
      List<NamedAsset> assets, Placer placer, Dialect dialect, Exclusions exclusions) {
    Map<ObjectId, NamedAsset> described = new HashMap<>();
    List<Problem> problems = new ArrayList<>();
    for (NamedAsset asset : assets.stream()
        .filter(asset -> asset.header().livesInCatalog())
        .sorted(Comparator.comparing(asset -> asset.header().at()))
        .toList()) {
      try {
        ObjectId id = dialect.stored(placer.place(asset.header()));
        if (exclusions.cover(id) || placer.isShared(id)) {
          continue;
        }
        placer.requireInsideTarget(asset.header(), id);
        NamedAsset other = described.putIfAbsent(id, asset);
        if (other != null) {
          problems.add(Problem.error(
              asset.header().at(),
              "%s is already described at %s"
                  .formatted(id.label(), other.header().at()),
              "describe each object once, or give one of the two another name or schema"));
        }
      } catch (InvalidInputException unplaced) {
        problems.addAll(unplaced.problems());
      }
    }
    if (!problems.isEmpty()) {
      throw new InvalidInputException(problems);
    }
    return described;
  }
}
