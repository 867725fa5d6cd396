package dev.kiri.targets.unity;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.planner.Call;
import dev.kiri.planner.CallKind;
import dev.kiri.planner.Change;
import dev.kiri.planner.live.CallRenderer;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.live.Obstacle;
import dev.kiri.planner.live.Step;
import dev.kiri.planner.observed.Redaction;
import dev.kiri.targets.properties.Commit;
import dev.kiri.targets.properties.KiriProperties;
import dev.kiri.targets.rest.UnityRest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A catalog, schema, volume or model of the open-source server. The first two keep tags in their
 * properties, which the server takes only as a whole.
 */
record UnitySecurable(LiveState state, Map<String, String> properties) implements CallRenderer {
  /** Left where no other property would be, since the server ignores an empty map. */
  private static final String PLACEHOLDER = "kiri.released";

  static UnitySecurable of(LiveState raw) {
    return new UnitySecurable(KiriProperties.read(raw), raw.properties());
  }

  @Override
  public Optional<Obstacle> obstacleTo(Change change) {
    return UnityTable.tooLong(change);
  }

  /** A secret among other people's properties is masked here, and sent as it is. */
  @Override
  public List<Call> render(List<Step> steps) {
    Map<String, String> shown = new HashMap<>(properties);
    shown.putAll(Redaction.properties(state.properties()));
    List<Call> calls = new ArrayList<>();
    for (Step step : Commit.withMarkJoined(steps)) {
      calls.add(
          step.kind() == CallKind.ASSET_UPSERT
              ? UnityRest.patch(state.id(), step.changes().get(0))
              : new Call(
                  step.kind(),
                  "PATCH",
                  UnityRest.pathOf(state.id()),
                  bodyOf(shown, step.changes()),
                  step.changes()));
    }
    return calls;
  }

  /** Whether a call replaces an object's properties. */
  static boolean replacesProperties(Call call) {
    return call.payload().has("properties");
  }

  /** Makes the changes in these properties, and gives the request that stores them. */
  static JsonNode bodyOf(Map<String, String> properties, List<Change> changes) {
    properties.remove(PLACEHOLDER);
    changes.forEach(change ->
        properties.compute(KiriProperties.nameOf(change.key()), (name, before) -> change.after()));
    ObjectNode body = JsonNodeFactory.instance.objectNode();
    new TreeMap<>(properties.isEmpty() ? Map.of(PLACEHOLDER, "") : properties)
        .forEach(body.putObject("properties")::put);
    return body;
  }
}
