package dev.kiri.targets.http;

import java.util.function.Consumer;

/**
 * Where a target's remarks go.
 *
 * @param log takes one line for each request
 * @param warn takes what the user should know about how sure the result is
 */
public record Diagnostics(Consumer<String> log, Consumer<String> warn) {}
