package dev.kiri.executor.adopt;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.kiri.contracts.Column;
import dev.kiri.contracts.Description;
import dev.kiri.contracts.Pii;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.Tag;
import dev.kiri.contracts.config.BuiltInTag;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.dbt.DbtProperties;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.odcs.ForeignMarks;
import dev.kiri.planner.SystemTags;
import dev.kiri.planner.live.Dialect;
import dev.kiri.planner.observed.Redaction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Turns the properties of a table's dbt nodes into one statement.
 *
 * @param remarks is told what is left out, and why
 */
record DbtStatementReader(Governance governance, Dialect dialect, Consumer<String> remarks) {
  private static final Pattern UNRENDERED = Pattern.compile("\\{\\{-?\\s*doc\\s*\\(");

  /**
   * Where nodes disagree, the first has the text and the most protective has the marks.
   *
   * @param groupOwners those of its group, who come before any in {@code meta}
   */
  DbtStatement read(List<DbtProperties> nodes, List<String> groupOwners) {
    ForeignMarks table = marksOf(nodes, Set.of());
    List<Column> columns = new ArrayList<>();
    List<Structure.Member> members = new ArrayList<>();
    List<String> primaryKey = new ArrayList<>();
    Set<String> withoutPii = new HashSet<>();
    for (List<DbtProperties> entries :
        byStep(nodes.stream().flatMap(node -> node.columns().stream()).toList(), 0)) {
      Structure.Member member = member(entries, 0);
      String name = member.name();
      DbtStatementReader ofColumn = about("column", name);
      ForeignMarks marks = ofColumn.marksOf(entries, table.piiColumns());
      members.add(member);
      columns.add(new Column(
          name,
          name,
          0,
          member.type().isEmpty() ? null : member.type(),
          null,
          false,
          described(member.comment()),
          ofColumn.safe("class", marks.classification()),
          false,
          withoutSecrets(marks.pii()),
          null,
          ofColumn.writable(marks.tags()),
          List.of(),
          Map.of()));
      // That one field holds no PII says nothing of the others.
      if (marks.deniesPii() && entries.get(0).path().size() == 1) {
        withoutPii.add(name);
      }
      if (entries.get(0).primaryKey()) {
        primaryKey.add(name);
      }
    }
    Stated owner = groupOwners.isEmpty()
        ? table.owner()
        : new Stated(String.join(",", new TreeSet<>(groupOwners)), 0);
    return new DbtStatement(
        described(description(nodes)),
        safe("class", table.classification()),
        withoutSecrets(table.pii()),
        table.deniesPii(),
        safe("owner", owner),
        writable(table.tags()),
        columns,
        new Structure(members, primaryKey, List.of(), List.of()),
        withoutPii);
  }

  /** Entries that differ only in case are one, and a column's own come before its fields'. */
  private static List<List<DbtProperties>> byStep(List<DbtProperties> entries, int step) {
    return entries.stream()
        .filter(entry -> entry.path().size() > step)
        .collect(Collectors.groupingBy(
            entry -> Names.fold(entry.path().get(step)), LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(same -> same.stream()
            .sorted(Comparator.comparingInt(entry -> entry.path().size()))
            .toList())
        .toList();
  }

  private Structure.Member member(List<DbtProperties> entries, int step) {
    List<String> path = entries.get(0).path().subList(0, step + 1);
    List<DbtProperties> own =
        entries.stream().filter(entry -> entry.path().size() == path.size()).toList();
    DbtStatementReader reader = about(step == 0 ? "column" : "field", String.join(".", path));
    String type = reader.safe("type", first(own, DbtProperties::type));
    List<Structure.Member> fields =
        byStep(entries, step + 1).stream().map(field -> member(field, step + 1)).toList();
    return new Structure.Member(
        path.get(step),
        type,
        own.stream().noneMatch(DbtProperties::notNull),
        reader.description(own),
        null,
        // dbt names the fields of an array's structs as if they were the array's own.
        !fields.isEmpty() && Names.fold(type).matches("(?s)array\\s*(<.*)?")
            ? List.of(new Structure.Member("element", "", true, "", null, fields))
            : fields);
  }

  /** @param piiColumns those that the table lists as PII */
  private ForeignMarks marksOf(List<DbtProperties> entries, Set<String> piiColumns) {
    List<ForeignMarks> all = new ArrayList<>();
    for (DbtProperties entry : entries) {
      ForeignMarks marks = ForeignMarks.read(entry.meta(), entry.tags(), governance, remarks);
      all.add(marks);
      // A tag under the key that 'tag_keys' gives to the class is the class.
      marks.tags().stream()
          .filter(tag -> tag.key().equals(governance.tagKey(BuiltInTag.CLASSIFICATION)))
          .forEach(tag -> all.add(stating("classification", tag.value())));
      if (piiColumns.contains(Names.fold(String.join(".", entry.path())))) {
        all.add(stating("pii", "true"));
      }
    }
    return ForeignMarks.together(all, governance);
  }

  private ForeignMarks stating(String key, String value) {
    return ForeignMarks.read(
        JsonNodeFactory.instance.objectNode().put(key, value), List.of(), governance, remarks);
  }

  private List<Tag> writable(List<Tag> tags) {
    Set<String> taken = new HashSet<>();
    List<Tag> kept = new ArrayList<>();
    for (Tag tag : tags) {
      String key = dialect.legalTagKey(tag.key());
      String reason = null;
      if (holdsSecret(tag.key()) || !Redaction.tag(key, tag.value()).equals(tag.value())) {
        reason = "it seems to hold a secret";
      } else if (governance.tagKeys().containsValue(key)
          || Names.fold(key).startsWith(BuiltInTag.RESERVED_PREFIX)) {
        reason = "kiri sets that key itself";
      } else if (SystemTags.DEFAULT.cover(tag.key())) {
        reason = "the catalog sets that key itself";
      } else if (!taken.add(key)) {
        reason = "on this target it has the same key as another";
      }
      if (reason == null) {
        kept.add(tag);
      } else {
        remarks.accept("the tag '%s' is left out: %s".formatted(tag.key(), reason));
      }
    }
    return kept;
  }

  private String description(List<DbtProperties> entries) {
    String text = first(entries, DbtProperties::description);
    if (UNRENDERED.matcher(text).find()) {
      remarks.accept("the description is left out: dbt has not rendered its doc()");
      return "";
    }
    return safe("description", text);
  }

  /** An empty description would clear the catalog's comment, which dbt does not mean. */
  private static @Nullable Description described(String text) {
    return text.isEmpty() ? null : new Description(text, new TreeMap<>(), 0);
  }

  private String safe(String what, String text) {
    if (holdsSecret(text)) {
      remarks.accept("the %s is left out: it seems to hold a secret".formatted(what));
      return "";
    }
    return text;
  }

  private @Nullable Stated safe(String what, @Nullable Stated value) {
    return value == null || safe(what, value.value()).isEmpty() ? null : value;
  }

  private static @Nullable Pii withoutSecrets(@Nullable Pii pii) {
    return pii == null
        ? null
        : new Pii(pii.categories().stream().filter(name -> !holdsSecret(name)).toList(), false, 0);
  }

  private static boolean holdsSecret(String text) {
    return !Redaction.text(text).equals(text);
  }

  private static String first(List<DbtProperties> entries, Function<DbtProperties, String> part) {
    return entries.stream()
        .map(part)
        .filter(text -> !text.isEmpty())
        .findFirst()
        .orElse("");
  }

  private DbtStatementReader about(String kind, String name) {
    return new DbtStatementReader(
        governance, dialect, remark -> remarks.accept("%s '%s': %s".formatted(kind, name, remark)));
  }
}
