package dev.kiri.planner.live;

import dev.kiri.planner.CallKind;
import dev.kiri.planner.Change;
import java.util.List;

/** Changes of one kind that may travel in one call. */
public record Step(CallKind kind, List<Change> changes) {}
