package dev.kiri.graph.check;

import dev.kiri.contracts.Location;
import dev.kiri.graph.Flow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a check found.
 *
 * @param path the flows that lead to the subject, in order; empty where lineage plays no part
 * @param source where the subject's contract describes it
 */
public record Violation(
    Rule rule,
    Flow.End subject,
    String message,
    List<Flow> path,
    List<String> owners,
    @Nullable Location source) {}
