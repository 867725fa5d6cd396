package dev.kiri.cli.run;

import dev.kiri.catalog.Database;
import dev.kiri.catalog.OpenProject;
import dev.kiri.catalog.git.MergeBase;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.Placer;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.graph.EstateSource;
import dev.kiri.graph.kuzu.CopiedNodes;
import dev.kiri.graph.kuzu.CypherGraph;
import dev.kiri.graph.model.Projection;
import dev.kiri.planner.waiver.Waivers;
import dev.kiri.targets.Targets;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A project's local catalog, seen as the graph of one target. Needs no credentials or network. */
public record OpenGraph(OpenProject local, EstateSource source) implements AutoCloseable {
  /** Stands for the target in a project that has none. */
  private static final String NO_TARGET = "contracts";

  /** Fails on a bad target before any contract is read. */
  public static OpenGraph open(
      Project project, @Nullable String targetName, Supplier<OpenProject> opening) {
    TargetConfig config =
        targetName == null && !project.hasTarget() ? null : project.offlineTarget(targetName);
    OpenProject local = opening.get();
    return new OpenGraph(local, sourceOf(project, local.database(), config));
  }

  /** Null in a project that has no target. */
  public @Nullable TargetScope scope() {
    TargetConfig config = source.config();
    return config == null
        ? null
        : TargetScope.of(local.project(), config, TargetScope.Purpose.READ);
  }

  /** The contracts of a merge base, joined to the same pull. */
  public EstateSource sourceAt(MergeBase base) {
    return sourceOf(
        base.project(),
        base.database(),
        source.config() == null ? null : base.project().offlineTarget(source.target()));
  }

  private static EstateSource sourceOf(
      Project project, Database database, @Nullable TargetConfig config) {
    Function<AssetHeader, Optional<ObjectId>> placing = header -> Optional.empty();
    if (config != null) {
      Placer placer = new Placer(config.layout(), project.environmentForContracts());
      placing = header -> placer
          .tryPlace(header)
          .filter(id -> header.livesInCatalog())
          .map(Targets.providerOf(config).offlineDialect()::stored);
    }
    return new EstateSource(
        project, database, config == null ? NO_TARGET : config.name(), placing, config);
  }

  public static CopiedNodes copies(Project project, String target) {
    return new CopiedNodes(OpenProject.stateFolder(project).resolve("copies"), target);
  }

  /** As {@link #cypher()}, with the rows that were copied from tables. */
  public CypherGraph cypherWithCopiedRows() {
    CopiedNodes copies = copies(local.project(), source.target());
    return copies.isEmpty()
        ? cypher()
        : CypherGraph.open(copies, source.fingerprint(), () -> Projection.of(source.load()));
  }

  /**
   * Metadata only, from a Kuzu file that is rebuilt first if it is stale. Needs the full archive.
   */
  public CypherGraph cypher() {
    return CypherGraph.open(
        OpenProject.stateFolder(local.project()).resolve("graph"),
        source.target(),
        source.fingerprint(),
        () -> Projection.of(source.load()));
  }

  /** The waivers as the chosen target reads their names. */
  public Waivers placed(Waivers waivers) {
    TargetScope target = scope();
    return target == null ? waivers : waivers.placedBy(target.placer());
  }

  @Override
  public void close() {
    local.close();
  }
}
