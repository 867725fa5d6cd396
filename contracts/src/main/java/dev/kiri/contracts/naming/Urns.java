package dev.kiri.contracts.naming;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives each asset its URN. */
public final class Urns {
  static final String PREFIX = "kiri:asset:";

  private Urns() {}

  public static String of(String type, String name) {
    return PREFIX + type + ":" + name;
  }

  public static boolean isUrn(String name) {
    return name.startsWith(PREFIX);
  }

  public static String ofColumn(String assetUrn, @Nullable String column) {
    return column == null ? assetUrn : assetUrn + "#" + column;
  }

  /**
   * Names every asset anew. Those that would share a URN get their file added, and then a count.
   */
  public static List<NamedAsset> assign(Collection<NamedAsset> assets) {
    Map<String, Long> uses =
        assets.stream().collect(Collectors.groupingBy(Urns::plain, Collectors.counting()));
    Map<String, Integer> usesInFile = new HashMap<>();
    List<NamedAsset> named = new ArrayList<>();
    for (NamedAsset asset :
        assets.stream().sorted(Comparator.comparingLong(NamedAsset::id)).toList()) {
      String urn = plain(asset);
      if (uses.getOrDefault(urn, 0L) > 1) {
        urn += "@" + asset.header().at().file();
        int count = usesInFile.merge(urn, 1, Integer::sum);
        urn += count == 1 ? "" : "~" + count;
      }
      named.add(new NamedAsset(asset.id(), urn, asset.header()));
    }
    return named;
  }

  private static String plain(NamedAsset asset) {
    return of(asset.header().type(), asset.header().name());
  }
}
