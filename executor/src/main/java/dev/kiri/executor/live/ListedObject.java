package dev.kiri.executor.live;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.live.ReadOptions;
import java.util.Optional;
import java.util.function.Function;

/**
 * A table seen in a listing. Reading the rest of it may take further requests, by when it may be
 * gone.
 */
public record ListedObject(ObjectId name, Function<ReadOptions, Optional<LiveObject>> reader) {}
