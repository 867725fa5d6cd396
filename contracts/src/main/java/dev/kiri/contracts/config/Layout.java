package dev.kiri.contracts.config;

import org.jspecify.annotations.Nullable;

/**
 * Where a target puts tables whose contracts do not say.
 *
 * @param catalog may hold {@code {env}}, {@code {domain}} and {@code {layer}}, as may the schema
 */
public record Layout(
    TargetType platform,
    String env,
    @Nullable String catalog,
    @Nullable String schema) {}
