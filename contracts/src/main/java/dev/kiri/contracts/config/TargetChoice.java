package dev.kiri.contracts.config;

import static dev.kiri.contracts.yaml.Problems.quote;

import dev.kiri.contracts.Suggestions;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.yaml.Field;
import dev.kiri.contracts.yaml.Problems;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The targets of a kiri.yml, and the choice of one. */
record TargetChoice(Field settings, Map<String, String> environment) {
  /** Unless kiri.yml has a target of this name, it is the workspace in DATABRICKS_HOST. */
  private static final String WORKSPACE_TARGET = "unity";

  /** Checks what is written, which needs no variable to be set. */
  void check() {
    for (Field target : settings.get("targets").entries()) {
      new TargetReader(target, null).read();
    }
    checkDefaultTarget();
  }

  TargetConfig offlineTarget(@Nullable String name) {
    if (wantsWorkspace(name) && (name != null || hasWorkspace())) {
      return workspaceTarget();
    }
    String chosen = choose(name);
    Problems problems = new Problems(Project.FILE_NAME);
    TargetConfig target =
        reader(chosen, problems).readOffline(reader(chosen, new Problems(Project.FILE_NAME)));
    problems.throwIfErrors();
    return target;
  }

  TargetConfig target(@Nullable String name) {
    if (wantsWorkspace(name) && hasWorkspace()) {
      return workspaceTarget();
    }
    Problems problems = new Problems(Project.FILE_NAME);
    TargetConfig target = reader(choose(name), problems).read();
    problems.throwIfErrors();
    return target;
  }

  List<Layout> layouts() {
    List<Layout> layouts = new ArrayList<>();
    for (String target : targetNames()) {
      Problems problems = new Problems(Project.FILE_NAME);
      Layout layout = reader(target, problems).layout();
      if (!problems.hasErrors()) {
        layouts.add(layout);
      }
    }
    return List.copyOf(layouts);
  }

  boolean hasTarget() {
    return !targetNames().isEmpty() || hasWorkspace();
  }

  List<String> targetNames() {
    return List.copyOf(settings.get("targets").keys());
  }

  private boolean wantsWorkspace(@Nullable String name) {
    return name == null
        ? targetNames().isEmpty()
        : name.equals(WORKSPACE_TARGET) && !targetNames().contains(name);
  }

  private boolean hasWorkspace() {
    return !environment.getOrDefault("DATABRICKS_HOST", "").isBlank();
  }

  private static TargetConfig workspaceTarget() {
    return new TargetConfig(
        WORKSPACE_TARGET,
        TargetConfig.Type.DATABRICKS,
        null,
        null,
        null,
        null,
        null,
        null,
        new Layout(TargetConfig.Type.DATABRICKS, WORKSPACE_TARGET, null, null),
        List.of(),
        EnumSet.allOf(Aspect.class),
        true,
        TargetReader.DEFAULT_CONCURRENCY,
        false);
  }

  private TargetReader reader(String target, Problems problems) {
    return new TargetReader(settings.get("targets").get(target).reportingTo(problems), environment);
  }

  private String choose(@Nullable String asked) {
    List<String> names = targetNames();
    if (names.isEmpty()) {
      throw new UsageException(Project.FILE_NAME + " has no targets; add one under 'targets'");
    }
    String chosen = asked != null ? asked : settings.get("default_target").text();
    if (chosen == null && names.size() == 1) {
      return names.get(0);
    }
    String choices = String.join(", ", names);
    if (chosen == null) {
      throw new UsageException(
          "no target is chosen; set 'default_target', or pass --target with one of: " + choices);
    }
    if (!names.contains(chosen)) {
      throw new UsageException("unknown target " + quote(chosen) + "; use one of: " + choices);
    }
    return chosen;
  }

  private void checkDefaultTarget() {
    Field field = settings.get("default_target");
    String chosen = field.text();
    List<String> names = targetNames();
    if (chosen != null && !names.contains(chosen)) {
      field.error(
          "'default_target' names the unknown target " + quote(chosen),
          names.isEmpty() ? "add it under 'targets'" : Suggestions.fix(chosen, names));
    }
  }
}
