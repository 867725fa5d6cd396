package dev.kiri.graph.kuzu;

import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.naming.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** The variables that a clause can see. */
final class VariableScope {
  /** What a variable holds. An element is a node, an edge or a path. */
  enum Kind {
    ELEMENT,
    OPTIONAL_ELEMENT,
    VALUE,
    NON_NULL_VALUE,
    /** An edge that kiri had to name. */
    HIDDEN
  }

  private record Variable(String name, Kind kind, String label) {}

  private final Map<String, Variable> variables = new HashMap<>();
  private final AtomicInteger names;
  private final boolean checksTypes;

  VariableScope(boolean checksTypes) {
    this(new AtomicInteger(), checksTypes);
  }

  private VariableScope(AtomicInteger names, boolean checksTypes) {
    this.names = names;
    this.checksTypes = checksTypes;
  }

  /** Whether the query is being spelt for {@link QueryRewriter#typeCheck}. */
  boolean checksTypes() {
    return checksTypes;
  }

  VariableScope copy() {
    VariableScope copy = emptied();
    copy.variables.putAll(variables);
    return copy;
  }

  VariableScope emptied() {
    return new VariableScope(names, checksTypes);
  }

  /** A name that the query does not have. */
  String newName() {
    return "_kiri" + names.getAndIncrement();
  }

  void declare(String name, Kind kind) {
    declare(name, kind, "");
  }

  /** A variable that is there already keeps its kind. The label is empty if none is given. */
  void declare(String name, Kind kind, String label) {
    // Kuzu allows these as names, but the rewriting would take them for clauses.
    if (name.matches("(?i)match|return|skip|limit")) {
      throw new UsageException("a variable named %1$s needs backticks: `%1$s`".formatted(name));
    }
    String bare = name.replace("`", "");
    Variable earlier = variables.putIfAbsent(Names.fold(bare), new Variable(bare, kind, label));
    if (earlier != null && !earlier.name().equals(bare)) {
      throw new UsageException("Kuzu takes %s and %s for one variable; rename one of them"
          .formatted(earlier.name(), bare));
    }
    if (earlier != null && !label.isEmpty() && !label.equals(earlier.label())) {
      throw new UsageException(
          ("Kuzu overlooks a new label on an earlier variable; write (%1$s:%2$s)"
                  + " where %1$s first appears, or WHERE label(%1$s) = '%2$s'")
              .formatted(name, label));
    }
  }

  Optional<Kind> kindOf(String name) {
    return find(name).map(Variable::kind);
  }

  String labelOf(String name) {
    return find(name).map(Variable::label).orElse("");
  }

  private Optional<Variable> find(String name) {
    return Optional.ofNullable(variables.get(Names.fold(name.replace("`", ""))));
  }

  boolean holds(String name, Kind... kinds) {
    return kindOf(name).filter(List.of(kinds)::contains).isPresent();
  }

  boolean hasHidden() {
    return variables.values().stream().anyMatch(variable -> variable.kind() == Kind.HIDDEN);
  }
}
