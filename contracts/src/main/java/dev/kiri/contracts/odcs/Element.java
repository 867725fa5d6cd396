package dev.kiri.contracts.odcs;

import dev.kiri.contracts.LineageRef;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Tag;
import dev.kiri.contracts.text.Wording;
import dev.kiri.contracts.yaml.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A contract, table, column or nested field, with its custom properties and tags gathered.
 *
 * @param tags as written: in file order, and a key may come twice
 */
record Element(Field map, CustomProperties custom, List<Tag> tags) {
  Element(Field map, Level level, Spelling spelling) {
    this(map, CustomProperties.read(map, level, spelling));
    spelling.checkFields(map, level);
  }

  private Element(Field map, CustomProperties custom) {
    this(map, custom, Tags.read(map.get("tags"), custom.known().get(KnownProperty.UNCLAIMED_TAGS)));
  }

  /** Checks a part that takes no custom property of kiri's, such as a server or a team. */
  static void checkPart(Field part, Level level, Spelling spelling) {
    spelling.checkFields(part, level);
    if (!part.get("customProperties").isText()) {
      CustomProperties.read(part, level, spelling);
    }
  }

  Field get(String key) {
    return map.get(key);
  }

  /** Absent if the element does not have it. */
  Field get(KnownProperty property) {
    Field field = custom.known().get(property);
    return field != null ? field : map.absent();
  }

  /** What its other custom properties say, and any field outside the standard that is about PII. */
  List<PropertyValue> statements() {
    List<PropertyValue> statements = new ArrayList<>(custom.others());
    map.keys().stream()
        .filter(Spelling::isForeign)
        .flatMap(key -> PropertyValue.within(map.get(key)).stream()
            .filter(statement -> Spelling.isAboutPii(key) || statement.flagsPii()))
        .forEach(statements::add);
    return statements;
  }

  /** The entries of a list such as {@code piiColumns: [email]}, by name in lower case. */
  Map<String, Integer> piiColumnLines() {
    Map<String, Integer> lines = new HashMap<>();
    for (PropertyValue statement : statements()) {
      if (statement.flagsPii()
          && Wording.of(statement.key()).stream().anyMatch(Set.of("columns", "fields")::contains)) {
        statement
            .value()
            .texts()
            .forEach(name -> lines.put(name.value().toLowerCase(Locale.ROOT), name.line()));
      }
    }
    return lines;
  }

  /** Every name of something upstream. The column is null for a contract or table. */
  List<LineageRef> lineage(@Nullable String column) {
    List<LineageRef> references = new ArrayList<>();
    for (Field field : List.of(
        get(KnownProperty.UPSTREAM),
        get(KnownProperty.SOURCE_URN),
        get("transformSourceObjects"))) {
      for (Stated name : field.texts()) {
        references.add(new LineageRef(name.value(), column, false, name.line()));
      }
    }
    for (Stated name : get(KnownProperty.FROM_COLUMNS).texts()) {
      references.add(new LineageRef(name.value(), column, true, name.line()));
    }
    return references;
  }
}
