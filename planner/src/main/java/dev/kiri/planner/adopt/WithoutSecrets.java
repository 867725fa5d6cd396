package dev.kiri.planner.adopt;

import dev.kiri.contracts.Structure;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.observed.Redaction;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Takes out of a live object what must not reach Git. A secret is left out and not masked, since a
 * push would write the mask over it.
 */
public final class WithoutSecrets {
  private WithoutSecrets() {}

  /** The consumer is told what is left out. */
  public static LiveState of(LiveState live, Structure structure, Consumer<String> leftOut) {
    Map<Key, String> values = new TreeMap<>();
    new TreeMap<>(live.values()).forEach((key, value) -> {
      // The comments of nested fields come back from the structure.
      if (!key.fieldPath().isEmpty()) {
        return;
      }
      if (holdsSecret(key.name()) || !Redaction.value(key, value).equals(value)) {
        leftOut.accept(remark(
            key.isTag()
                ? "tag '%s'".formatted(Redaction.text(key.name()))
                : Redaction.text(key.field()),
            key.column() == null ? "" : " of column '%s'".formatted(key.column())));
      } else {
        values.put(key, value);
      }
    });
    return LiveState.of(
        live.id(),
        values,
        new Structure(
            members(structure.columns(), "", leftOut),
            structure.primaryKey(),
            structure.partitionColumns(),
            structure.foreignKeys()),
        live.storage(),
        Map.of());
  }

  private static List<Structure.Member> members(
      List<Structure.Member> members, String parent, Consumer<String> leftOut) {
    return members.stream().map(member -> member(member, parent, leftOut)).toList();
  }

  private static Structure.Member member(
      Structure.Member member, String parent, Consumer<String> leftOut) {
    String path = parent + member.name();
    boolean inComment = holdsSecret(member.comment());
    // A column's own comment is among the annotations, and has had its remark.
    if (inComment && !parent.isEmpty()) {
      leftOut.accept(remark("comment", " of field '%s'".formatted(path)));
    }
    // The type of a struct can spell out its fields' comments.
    boolean inType = holdsSecret(member.type());
    if (inType) {
      leftOut.accept(remark("type", " of '%s'".formatted(path)));
    }
    return new Structure.Member(
        member.name(),
        inType ? "" : member.type(),
        member.nullable(),
        inComment ? "" : member.comment(),
        member.id(),
        inType ? List.of() : members(member.members(), path + ".", leftOut));
  }

  private static boolean holdsSecret(String text) {
    return !Redaction.text(text).equals(text);
  }

  private static String remark(String what, String where) {
    return "the %s%s is left out: it seems to hold a secret".formatted(what, where);
  }
}
