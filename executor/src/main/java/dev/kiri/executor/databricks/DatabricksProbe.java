package dev.kiri.executor.databricks;

import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.executor.http.HttpSettings;
import dev.kiri.executor.probe.Experiment;
import dev.kiri.executor.probe.ProbeValues;
import dev.kiri.executor.probe.ScratchTable;
import dev.kiri.executor.probe.TargetProbe;
import dev.kiri.executor.rest.UnityRest;
import dev.kiri.planner.live.TargetException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Asks a workspace what Databricks' documentation leaves open. */
public final class DatabricksProbe implements TargetProbe {
  private static final List<Experiment> NEVER_TRIED = List.of(
      Experiment.skipped(
          "PATCH of properties or columns", "could replace what a probe cannot put back"),
      Experiment.skipped("rate limits", "reaching one would hold up the workspace's other users"),
      Experiment.skipped(
          "schema properties, model tags, keys", "would change more than the table's annotations"));

  private final WorkspaceClient workspace;

  public DatabricksProbe(
      TargetConfig config, Map<String, String> environment, HttpSettings settings) {
    this.workspace = WorkspaceClient.open(config, environment, settings);
  }

  @Override
  public List<Experiment> experiments(ScratchTable table) {
    ProbeRequests requests = new ProbeRequests(
        workspace,
        new UnityRest(workspace.api()).table(table.name()).orElseThrow(TargetException::dropped));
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
