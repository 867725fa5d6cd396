package dev.kiri.planner.access;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.observed.AccessPolicy;
import dev.kiri.planner.observed.CoverageGap;
import dev.kiri.planner.observed.ObservationKind;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that decides who reads one table, apart from groups.
 *
 * @param levels the table, its schema, its catalog and the metastore, in that order
 */
public record TableAccess(List<Securable> levels, boolean view, List<String> columns) {
  /** What each of the first three levels asks of a reader. */
  static final List<String> NEEDED = List.of("SELECT", "USE_SCHEMA", "USE_CATALOG");

  /** A policy that applies to the table or column, or may. */
  public record Applying(AccessPolicy policy, ObjectId setOn, Certainty certainty) {}

  /**
   * One reason why a principal has a privilege.
   *
   * @param privilege as it was granted, or {@code OWNER}
   */
  public record Holding(String principal, String privilege, ObjectId on) {}

  public Securable table() {
    return levels.get(0);
  }

  /**
   * The filters and other policies of the table and, given a column, its masks. A view takes none.
   */
  public List<Applying> policiesFor(@Nullable String column) {
    return levels.stream()
        .filter(level -> !view)
        .flatMap(level -> level.policies().stream()
            .map(policy -> new Applying(policy, level.id(), applies(policy, column))))
        .filter(applying -> !applying.certainty().isNo())
        .toList();
  }

  /** Those who could grant themselves access. */
  public List<Holding> managers() {
    return levels.stream()
        .limit(NEEDED.size())
        .flatMap(level -> Stream.concat(ownerOf(level), granted(level, Set.of("MANAGE"))))
        .toList();
  }

  /** What was not read, and could change who reads the table. */
  public List<CoverageGap> gaps() {
    boolean tagsMatter = levels.stream().anyMatch(level -> !level.policies().isEmpty());
    return levels.stream()
        .flatMap(level -> new TreeMap<>(level.unread())
            .entrySet().stream()
                .filter(gap -> gap.getKey() == ObservationKind.GRANTS
                    || (!view && (tagsMatter || gap.getKey() != ObservationKind.TAGS)))
                .map(gap -> new CoverageGap(gap.getKey(), level.id(), gap.getValue())))
        .toList();
  }

  /** Who has what one level asks for. Grants are inherited downwards, and ownership is not. */
  List<Holding> holdersAt(int level) {
    return Stream.concat(
            ownerOf(levels.get(level)),
            levels.subList(level, NEEDED.size()).stream()
                .flatMap(at -> granted(at, Set.of(NEEDED.get(level), "ALL_PRIVILEGES"))))
        .toList();
  }

  /** Whether there are more of those than are known, or more policies from the table up. */
  Certainty moreThanRead(ObservationKind kind, int level) {
    return Certainty.any(levels.stream()
        .skip(level)
        .flatMap(at -> Stream.ofNullable(at.doubtAbout(kind)))
        .map(Certainty::unknown));
  }

  private static Stream<Holding> ownerOf(Securable level) {
    return Stream.of(level.owner())
        .filter(owner -> !owner.isEmpty())
        .map(owner -> new Holding(owner, "OWNER", level.id()));
  }

  private static Stream<Holding> granted(Securable level, Set<String> privileges) {
    return level.grants().stream()
        .flatMap(grant -> grant.privileges().stream()
            .filter(privileges::contains)
            .map(privilege -> new Holding(grant.principal(), privilege, level.id())));
  }

  private Certainty applies(AccessPolicy policy, @Nullable String column) {
    if (policy.type().masks() && column == null) {
      return Certainty.NO;
    }
    if (policy.type() == AccessPolicy.Type.LEGACY_MASK) {
      return Certainty.of(policy.column().equalsIgnoreCase(column));
    }
    Certainty applies = policy.when().isBlank()
        ? Certainty.YES
        : TagCondition.evaluate(
            policy.when(), levels.stream().map(level -> level.tagsOf(null)).toList());
    if (policy.type().masks()
        && policy.matches().stream()
            .noneMatch(match -> match.alias().equalsIgnoreCase(policy.column()))) {
      return applies.and(Certainty.unknown(
          "the policy %s does not say which columns it masks".formatted(policy.name())));
    }
    for (AccessPolicy.Match match : policy.matches()) {
      Stream<String> candidates =
          policy.type().masks() && match.alias().equalsIgnoreCase(policy.column())
              ? Stream.of(column)
              : columns.stream();
      applies = applies.isNo()
          ? applies
          : applies.and(Certainty.any(candidates.map(
              name -> TagCondition.evaluate(match.condition(), List.of(table().tagsOf(name))))));
    }
    return applies;
  }
}
