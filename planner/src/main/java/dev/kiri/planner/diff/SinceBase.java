package dev.kiri.planner.diff;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.config.Governance;
import dev.kiri.planner.Change;
import dev.kiri.planner.CommaList;
import dev.kiri.planner.Finding;
import dev.kiri.planner.Key;
import dev.kiri.planner.Risk;
import dev.kiri.planner.live.Dialect;
import dev.kiri.planner.waiver.ObjectWaivers;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a pull request asks of one table: the declared values that differ from the merge base. */
public final class SinceBase implements Intent {
  /**
   * The merge base, as far as one table needs it.
   *
   * @param desired null if the base did not govern the table
   * @param known false if that cannot be told, so that the table is not known to be new
   * @param expects whether the base had some table, or its column, that should be built by now
   * @param lifted the table's waivers that the base had and the change takes away
   */
  public record Base(
      @Nullable DesiredState desired,
      PlanOptions options,
      boolean known,
      BiPredicate<String, @Nullable String> expects,
      ObjectWaivers lifted) {}

  private final Base base;
  private final Map<Key, String> then;
  private final Map<Key, String> now;
  private final Set<Key> changed = new HashSet<>();
  private final boolean partial;

  /** @param partial false to ask for every value all the same, as a verify does */
  public SinceBase(
      Base base, DesiredState desired, PlanOptions options, Dialect dialect, boolean partial) {
    DesiredState former = base.desired();
    this.base = base;
    this.then = former == null ? Map.of() : declared(former, base.options(), dialect);
    this.now = declared(desired, options, dialect);
    this.partial = partial;
    Stream.concat(then.keySet().stream(), now.keySet().stream())
        .filter(key -> options.aspects().contains(key.aspect())
            && !Objects.equals(then.get(key), now.get(key)))
        .forEach(changed::add);
  }

  public boolean changesNothing() {
    return changed.isEmpty();
  }

  @Override
  public boolean asks(Key key) {
    return !partial || changed.contains(key.folded());
  }

  /** To lift a waiver is to ask for what it held back. */
  @Override
  public boolean asks(Change change) {
    return asks(change.key()) || base.lifted().reasonFor(Finding.of(change)).isPresent();
  }

  @Override
  public boolean isPartial() {
    return partial;
  }

  @Override
  public boolean awaits(@Nullable String column) {
    DesiredState desired = base.desired();
    if (desired == null) {
      return base.known();
    }
    Asset former = desired.asset();
    return former.header().status() == AssetHeader.Status.PLANNED
        || (column != null
            && former.columns().stream().noneMatch(old -> old.name().equalsIgnoreCase(column)));
  }

  @Override
  public boolean awaitsUpstreamOf(Change edge) {
    String upstream = edge.key().name();
    return base.known()
        && (edge.key().column() == null
            ? !base.expects().test(upstream, null)
            : !CommaList.split(edge.after()).stream()
                .allMatch(column -> base.expects().test(upstream, column)));
  }

  @Override
  public @Nullable Risk riskOf(Change change) {
    Key key = change.key();
    String live = change.before();
    if (live == null || change.removes()) {
      return null;
    }
    if (key.isComment()) {
      return key.same(live.stripTrailing(), then.get(key.folded())) ? null : Risk.OVERWRITES;
    }
    // The same pull request may have reordered the classes.
    Governance formerGovernance = base.options().governance();
    return Risks.protectionOf(key, formerGovernance).isPresent()
            && !Risks.isHarmless(change, formerGovernance)
        ? Risk.LOOSENS
        : null;
  }

  @Override
  public boolean withdraws(Key key) {
    return partial && changed.contains(key.folded()) && !now.containsKey(key.folded());
  }

  private static Map<Key, String> declared(
      DesiredState desired, PlanOptions options, Dialect dialect) {
    Map<Key, String> values = new HashMap<>();
    DesiredValues.of(desired, options, dialect, problem -> {}).forEach((key, stated) -> {
      if (options.aspects().contains(key.aspect())) {
        values.put(key.folded(), stated.value());
      }
    });
    return values;
  }
}
