package dev.kiri.planner.waiver;

import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.contracts.naming.Reference;
import dev.kiri.contracts.naming.Urns;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code object} of a waiver: a reference, in which {@code *} stands for any text. */
public final class WaiverPattern {
  private static final Pattern KIND =
      Pattern.compile("(?is)(table|catalog|schema|volume|model)[: ](.+)");
  private static final Pattern ESCAPE = Pattern.compile("\\\\([*#\\\\])");

  /** Stand in for the two where they are part of a name. */
  private static final char PLAIN_STAR = '\1';

  private static final char PLAIN_HASH = '\2';

  private final @Nullable ObjectKind kind;
  private final String name;
  private final Pattern names;
  private final @Nullable Pattern columns;

  WaiverPattern(String object) {
    Reference reference = Reference.parse(ESCAPE
        .matcher(object)
        .replaceAll(found -> Matcher.quoteReplacement(literal(found.group(1)))));
    Matcher prefixed = KIND.matcher(reference.name());
    if (reference.type() == null && prefixed.matches()) {
      kind = ObjectKind.valueOf(prefixed.group(1).toUpperCase(Locale.ROOT));
      name = Names.fold(prefixed.group(2).strip());
    } else {
      kind = null;
      name = Names.fold(
          reference.type() == null
              ? reference.name().strip()
              : Urns.of(reference.type(), reference.name().strip()));
    }
    names = Names.wildcard(name);
    columns =
        reference.column() == null ? null : Names.wildcard(reference.column().strip());
  }

  /** What to write for just this object, or this column of it. */
  public static String exactly(String object, @Nullable String column) {
    return Urns.ofColumn(escaped(object), column == null ? null : escaped(column));
  }

  /** One of the {@link #keysOf} whatever it matches; empty if it holds a wildcard. */
  Optional<String> key() {
    return name.contains("*") ? Optional.empty() : Optional.of(name);
  }

  static Stream<String> keysOf(WaiverSubject subject) {
    return Stream.of(subject.names().stream(), subject.dottedNames(), subject.urns())
        .flatMap(spellings -> spellings)
        .map(spelling -> Names.fold(literal(spelling)));
  }

  /** Without a dot it is about the object's own name, so that s* does not take in all of silver. */
  boolean matches(WaiverSubject subject) {
    Stream<String> spellings = Urns.isUrn(name)
        ? subject.urns()
        : Stream.concat(
            subject.names().stream(), name.contains(".") ? subject.dottedNames() : Stream.empty());
    return (kind == null || kind == subject.kind())
        && spellings.map(WaiverPattern::literal).anyMatch(names.asMatchPredicate());
  }

  /** A waiver on a table covers its columns. Null stands for the table itself. */
  boolean covers(WaiverSubject subject, @Nullable String column) {
    return columns == null
        || (column != null
            && subject.columnNames().apply(column).stream()
                .map(WaiverPattern::literal)
                .anyMatch(columns.asMatchPredicate()));
  }

  /** The place that it names, if it is a name of three parts or more. */
  Optional<ObjectId> place() {
    return Urns.isUrn(name) ? Optional.empty() : ObjectId.parseTable(name);
  }

  private static String literal(String text) {
    return text.strip().replace('*', PLAIN_STAR).replace('#', PLAIN_HASH);
  }

  private static String escaped(String text) {
    return text.strip().replaceAll("[*#\\\\]", "\\\\$0");
  }
}
