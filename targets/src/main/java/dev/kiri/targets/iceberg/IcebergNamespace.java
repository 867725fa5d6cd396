package dev.kiri.targets.iceberg;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.planner.Call;
import dev.kiri.planner.CallKind;
import dev.kiri.planner.Change;
import dev.kiri.planner.live.CallRenderer;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.live.Obstacle;
import dev.kiri.planner.live.Step;
import dev.kiri.targets.properties.Commit;
import dev.kiri.targets.properties.KiriProperties;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One namespace, which keeps all its annotations in its properties. */
record IcebergNamespace(LiveState state, String path) implements CallRenderer {
  @Override
  public Optional<Obstacle> obstacleTo(Change change) {
    return Optional.empty();
  }

  @Override
  public List<Call> render(List<Step> steps) {
    KiriProperties edited = new KiriProperties(state);
    List<Call> calls = new ArrayList<>();
    for (Step step : Commit.withMarkJoined(steps)) {
      KiriProperties.Edit edit = edited.apply(step.changes());
      if (step.kind() == CallKind.ASSET_UPSERT) {
        IcebergTable.setPlainProperty(step.changes().get(0), edit);
      }
      ObjectNode body = JsonNodeFactory.instance.objectNode();
      edit.removals().forEach(body.putArray("removals")::add);
      edit.updates().forEach(body.putObject("updates")::put);
      calls.add(new Call(step.kind(), "POST", path + "/properties", body, step.changes()));
    }
    return calls;
  }
}
