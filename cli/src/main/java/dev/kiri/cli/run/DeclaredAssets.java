package dev.kiri.cli.run;

import dev.kiri.catalog.OpenProject;
import dev.kiri.catalog.StoredAssets;
import dev.kiri.contracts.Asset;
import dev.kiri.contracts.InvalidInputException;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.config.Placeholders;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.naming.Edge;
import dev.kiri.contracts.naming.NamedAsset;
import dev.kiri.contracts.naming.UndescribedTables;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the contracts say about assets, for list and show.
 *
 * @param env what {@code {env}} stands for
 */
public record DeclaredAssets(StoredAssets store, UndescribedTables undescribed, String env) {
  /** Where no target is named and none is the default, {@code {env}} stays as written. */
  public static DeclaredAssets of(OpenProject local, @Nullable String target) {
    Project project = local.project();
    String env = Placeholders.ENV;
    try {
      env = project.offlineTarget(target).layout().env();
    } catch (UsageException | InvalidInputException noUsableTarget) {
      if (target != null) {
        throw noUsableTarget;
      }
    }
    return new DeclaredAssets(local.assets(), UndescribedTables.of(project), env);
  }

  public Asset load(NamedAsset named) {
    return store.load(named).inEnv(env);
  }

  public List<Edge> edgesInto(NamedAsset named, Asset asset) {
    List<Edge> described = store.edgesInto(named);
    return Stream.concat(
            described.stream(),
            undescribed.edgesInto(named, asset.lineage(), described, env).stream()
                .map(UndescribedTables.Inflow::edge))
        .toList();
  }
}
