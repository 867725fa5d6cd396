package dev.kiri.cli.run;

import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.naming.Placer;
import dev.kiri.graph.EstateSource;
import dev.kiri.graph.kuzu.CopiedNodes;
import dev.kiri.graph.kuzu.CypherGraph;
import dev.kiri.graph.model.Projection;
import dev.kiri.planner.live.Dialect;
import dev.kiri.targets.http.Diagnostics;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A project's local catalog, seen as the graph of one target. Needs no credentials or network. */
public record OpenGraph(OpenProject workspace, EstateSource source) implements AutoCloseable {
  /** Stands for the target in a project that has none. */
  private static final String NO_TARGET = "contracts";

  /** Fails on a bad target before any contract is read. */
  public static OpenGraph open(
      Project project, @Nullable String targetName, Supplier<OpenProject> opening) {
    if (targetName == null && !project.hasTarget()) {
      OpenProject workspace = opening.get();
      return new OpenGraph(
          workspace,
          new EstateSource(
              project, workspace.database(), NO_TARGET, header -> Optional.empty(), null));
    }
    try (TargetSession remote = TargetSession.open(
        project,
        targetName,
        new TargetSession.Choices(true, false, Set.of(), TargetSession.Mode.OFFLINE),
        new Diagnostics(line -> {}, line -> {}))) {
      Placer placer = remote.placer(project);
      Dialect dialect = remote.target().dialect();
      OpenProject workspace = opening.get();
      return new OpenGraph(
          workspace,
          new EstateSource(
              project,
              workspace.database(),
              remote.config().name(),
              header -> header.livesInCatalog()
                  ? placer.tryPlace(header).map(dialect::stored)
                  : Optional.empty(),
              remote.config()));
    }
  }

  public static CopiedNodes copies(Project project, String target) {
    return new CopiedNodes(OpenProject.stateFolder(project).resolve("copies"), target);
  }

  /** As {@link #cypher()}, with the rows that were copied from tables. */
  public CypherGraph cypherWithCopiedRows() {
    CopiedNodes copies = copies(workspace.project(), source.target());
    return copies.isEmpty()
        ? cypher()
        : CypherGraph.open(copies, source.fingerprint(), () -> Projection.of(source.load()));
  }

  /**
   * Metadata only, from a Kuzu file that is rebuilt first if it is stale. Needs the full archive.
   */
  public CypherGraph cypher() {
    return CypherGraph.open(
        OpenProject.stateFolder(workspace.project()).resolve("graph"),
        source.target(),
        source.fingerprint(),
        () -> Projection.of(source.load()));
  }

  @Override
  public void close() {
    workspace.close();
  }
}
