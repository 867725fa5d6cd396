package dev.kiri.contracts.naming;

import org.jspecify.annotations.Nullable;

/** Declared lineage into an asset. Both columns are null on an edge between whole assets. */
public record Edge(
    NamedAsset upstream,
    @Nullable String upstreamColumn,
    @Nullable String column,
    int line) {}
