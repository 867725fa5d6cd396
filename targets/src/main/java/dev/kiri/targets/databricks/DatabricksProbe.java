package dev.kiri.targets.databricks;

import dev.kiri.executor.live.TargetException;
import dev.kiri.targets.probe.Experiment;
import dev.kiri.targets.probe.ProbeValues;
import dev.kiri.targets.probe.ScratchTable;
import dev.kiri.targets.probe.TargetProbe;
import dev.kiri.targets.rest.TableInfo;
import dev.kiri.targets.rest.UnityRest;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Asks a workspace what Databricks' documentation leaves open. */
record DatabricksProbe(WorkspaceClient workspace) implements TargetProbe {
  private static final List<Experiment> NEVER_TRIED = List.of(
      Experiment.skipped(
          "PATCH of properties or columns", "could replace what a probe cannot put back"),
      Experiment.skipped("rate limits", "reaching one would hold up the workspace's other users"),
      Experiment.skipped(
          "schema properties, model tags, keys", "would change more than the table's annotations"));

  @Override
  public List<Experiment> experiments(ScratchTable table) {
    TableInfo info =
        new UnityRest(workspace.api()).table(table.name()).orElseThrow(TargetException::dropped);
    ProbeRequests requests =
        new ProbeRequests(workspace, info.name(), TableType.of(info.state().storage()));
    return Stream.of(
            new KindExperiments(table, requests).all(),
            new WriteExperiments(table, requests).all(),
            new ReadExperiments(table, requests).all(),
            NEVER_TRIED)
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public void removeSource(String urn) {
    ExternalObject source = ExternalObject.ofSource(urn, ProbeValues.MARK, Set.of());
    if (workspace.api().get(source.path()).ifPresent().isPresent()) {
      new CallSender(workspace).send(source.delete(List.of()));
    }
  }

  @Override
  public void close() {
    workspace.close();
  }
}
