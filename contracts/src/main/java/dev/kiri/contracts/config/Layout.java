package dev.kiri.contracts.config;

import org.jspecify.annotations.Nullable;

/**
 * Where a target puts tables whose contracts do not say.
 *
 * @param catalog may hold {@code {env}}, {@code {domain}} and {@code {layer}}
 * @param schema may hold those and {@code {schema}}, which wraps the schema that a contract gives
 */
public record Layout(
    TargetType platform,
    String env,
    @Nullable String catalog,
    @Nullable String schema) {
  public static final String OWN_SCHEMA = "{schema}";
}
