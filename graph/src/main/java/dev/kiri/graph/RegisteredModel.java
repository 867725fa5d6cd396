package dev.kiri.graph;

import dev.kiri.planner.observed.Observed;
import org.jspecify.annotations.Nullable;

/** A model with its aliases and tags, which are null where they were not read. */
public record RegisteredModel(Observed.Model model, Observed.@Nullable ModelTags modelTags) {}
