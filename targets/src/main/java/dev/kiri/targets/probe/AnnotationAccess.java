package dev.kiri.targets.probe;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.LiveObject;
import dev.kiri.executor.live.ReadOptions;
import dev.kiri.executor.live.Target;
import dev.kiri.executor.live.TargetException;
import dev.kiri.executor.plan.RefusedException;
import dev.kiri.planner.Call;
import dev.kiri.planner.CallKind;
import dev.kiri.planner.Change;
import dev.kiri.planner.diff.DesiredState;
import dev.kiri.planner.live.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Reads and writes one table with the requests that a push would use. */
record AnnotationAccess(Target target, ObjectId name) {
  Optional<LiveObject> find() {
    ReadOptions need = new ReadOptions(
        ReadOptions.Depth.CURRENT,
        false,
        Map.of(
            ProbeValues.sourceOf(name),
            new DesiredState.Upstream(List.of(), false, Set.of(ProbeValues.SOURCE_COLUMN))));
    return target.read(name, need).map(table -> table.confirm(List.of()));
  }

  LiveObject read() {
    return find().orElseThrow(TargetException::dropped);
  }

  /** Refuses a table that has become a project's. */
  LiveObject readToWrite() {
    LiveObject table = read();
    if (ProbeValues.isAProjects(table.state())) {
      throw new RefusedException("a project has marked the table meanwhile");
    }
    return table;
  }

  static List<Call> render(LiveObject table, List<Change> changes) {
    Map<CallKind, List<Change>> byKind =
        changes.stream().collect(groupingBy(CallKind::of, TreeMap::new, toList()));
    List<Step> steps = new ArrayList<>();
    byKind.forEach((kind, ofKind) -> steps.add(new Step(kind, ofKind)));
    return table.renderer().render(steps);
  }

  void write(LiveObject table, List<Change> changes) {
    render(table, changes).forEach(target::send);
  }
}
