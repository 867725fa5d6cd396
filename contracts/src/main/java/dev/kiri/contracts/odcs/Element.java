package dev.kiri.contracts.odcs;

import dev.kiri.contracts.LineageRef;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Tag;
import dev.kiri.contracts.yaml.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A contract, table, column or nested field, with its custom properties and tags gathered. */
final class Element {
  private final Field map;
  private final CustomProperties custom;
  private final List<Tag> tags;

  Element(Field map, Level level, Spelling spelling) {
    this.map = map;
    this.custom = CustomProperties.read(map, level, spelling);
    this.tags = Tags.read(map.get("tags"));
    spelling.checkFields(map, level);
  }

  /** Checks a part that takes no custom property of kiri's, such as a server or a team. */
  static void checkPart(Field part, Level level, Spelling spelling) {
    spelling.checkFields(part, level);
    if (!part.get("customProperties").isText()) {
      CustomProperties.read(part, level, spelling);
    }
  }

  Field map() {
    return map;
  }

  Field get(String key) {
    return map.get(key);
  }

  /** Absent if the element does not have it. */
  Field get(Property property) {
    Field field = custom.get(property);
    return field != null ? field : map.absent();
  }

  /** What its other custom properties say, and a field {@code pii}, which is no standard one. */
  List<Statement> statements() {
    List<Statement> statements = new ArrayList<>(custom.others());
    map.keys().stream()
        .filter(Spelling::isPiiField)
        .forEach(key -> statements.addAll(Statement.within(map.get(key))));
    return statements;
  }

  /** As written: in file order, and a key may come twice. */
  List<Tag> tags() {
    return tags;
  }

  /** Every name of something upstream. The column is null for a contract or table. */
  List<LineageRef> lineage(@Nullable String column) {
    List<LineageRef> references = new ArrayList<>();
    for (Field field :
        List.of(get(Property.UPSTREAM), get(Property.SOURCE_URN), get("transformSourceObjects"))) {
      for (Stated name : field.texts()) {
        references.add(new LineageRef(name.value(), column, false, name.line()));
      }
    }
    for (Stated name : get(Property.FROM_COLUMNS).texts()) {
      references.add(new LineageRef(name.value(), column, true, name.line()));
    }
    return references;
  }
}
