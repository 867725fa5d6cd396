package dev.kiri.graph.classify;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.Column;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.config.PiiMarks;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.text.Wording;
import dev.kiri.graph.Attribute;
import dev.kiri.graph.Dataset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds what a column's own tags, name and nested fields say for its holding PII. */
final class ColumnEvidence {

  /** A field as a type such as {@code struct<email:string>} spells it. */
  private static final Pattern FIELD_IN_TYPE =
      Pattern.compile("[<,]\\s*`?(\\w+)`?\\s*[:\\s]\\s*(\\w+)");

  private final NameRules names = new NameRules();
  private final PiiMarks marks;

  ColumnEvidence(Governance governance) {
    this.marks = new PiiMarks(governance);
  }

  List<ProposalEvidence> of(Dataset table, Attribute column) {
    List<ProposalEvidence> found = new ArrayList<>();
    column.tags().forEach((key, value) -> {
      if (PiiMarks.isDetection(key) && marks.flags(key, value)) {
        found.add(new ProposalEvidence(ProposalEvidence.Kind.TAG, key, categoriesOfTag(key)));
      }
    });
    Column declared = column.declared();
    Stream.concat(Stream.of(column.name()), Stream.ofNullable(declared).map(Column::logicalName))
        .distinct()
        .flatMap(name -> named(table, List.of(name), column.type()).stream())
        .findFirst()
        .ifPresent(found::add);
    for (Column.NestedField field : undeniedFields(column)) {
      List<String> path =
          Stream.concat(Stream.of(column.name()), field.path().stream()).toList();
      named(table, path, requireNonNullElse(field.type(), "")).ifPresent(found::add);
    }
    return found;
  }

  /** Whether someone, and not the catalog's own detection, has tagged it as PII. */
  boolean isTaggedAsPii(Attribute column) {
    return column.tags().entrySet().stream()
        .anyMatch(tag ->
            !PiiMarks.isDetection(tag.getKey()) && marks.flags(tag.getKey(), tag.getValue()));
  }

  /**
   * In the words of the name rules where they have one, so that one kind of PII has one category.
   */
  private List<String> categoriesOfTag(String key) {
    String detected = String.join("_", Wording.of(key.substring(key.indexOf('.') + 1)));
    return detected.isEmpty()
        ? List.of()
        : List.of(names.categoryOf(List.of(), detected, "").orElse(detected));
  }

  private Optional<ProposalEvidence> named(Dataset table, List<String> path, String type) {
    List<String> holders = Stream.concat(
            Stream.of(table.name()), path.stream().limit(path.size() - 1L))
        .toList();
    return names
        .categoryOf(holders, path.get(path.size() - 1), type)
        .map(category -> new ProposalEvidence(
            ProposalEvidence.Kind.NAME, String.join(".", path), List.of(category)));
  }

  /** The live fields and the declared ones, each once. A denial covers the fields within it. */
  private static List<Column.NestedField> undeniedFields(Attribute column) {
    List<Column.NestedField> fields = new ArrayList<>();
    if (column.live() != null) {
      addFields(column.live(), List.of(), fields);
    }
    if (column.declared() != null) {
      fields.addAll(column.declared().fields());
    }
    if (fields.isEmpty()) {
      FIELD_IN_TYPE
          .matcher(column.type())
          .results()
          .forEach(match ->
              fields.add(new Column.NestedField(List.of(match.group(1)), match.group(2), false)));
    }
    List<String> denied = fields.stream()
        .filter(Column.NestedField::piiDenied)
        .map(ColumnEvidence::keyOf)
        .toList();
    Set<String> seen = new HashSet<>();
    return fields.stream()
        .filter(
            field -> denied.stream().noneMatch(keyOf(field)::startsWith) && seen.add(keyOf(field)))
        .toList();
  }

  private static void addFields(
      Structure.Member holder, List<String> path, List<Column.NestedField> fields) {
    for (Structure.Member member : holder.members()) {
      List<String> toMember =
          Stream.concat(path.stream(), Stream.of(member.name())).toList();
      fields.add(new Column.NestedField(toMember, member.type(), false));
      addFields(member, toMember, fields);
    }
  }

  /** A contract may leave out the step into an array. */
  private static String keyOf(Column.NestedField field) {
    return field.path().stream()
        .map(Names::fold)
        .filter(step -> !step.equals("element"))
        .map(step -> step + ".")
        .collect(joining());
  }
}
