package dev.kiri.executor.live;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.live.CallRenderer;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lineage of this project's that the catalog keeps apart from any table, and that can outlive one.
 *
 * @param name the table it leads to, or a made-up name for the object that stands for a source
 * @param sourceUrn that source's URN
 * @param fed reads which tables lose an edge when a source's object goes
 */
public record Leftover(
    ObjectId name,
    @Nullable String sourceUrn,
    Supplier<CallRenderer> reader,
    Supplier<List<ObjectId>> fed) {}
