package dev.kiri.planner.live;

import dev.kiri.contracts.naming.TableName;
import java.util.function.Function;

/** A table seen in a listing. Reading the rest of it may take further requests. */
public record Listed(TableName name, Function<Need, LiveTable> reader) {}
