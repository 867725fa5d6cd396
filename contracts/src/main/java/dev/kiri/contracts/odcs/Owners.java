package dev.kiri.contracts.odcs;

import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.Stated;
import dev.kiri.contracts.yaml.Field;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds who owns a table or contract. */
final class Owners {
  private static final Pattern OWNER_ROLE = Pattern.compile("(?i)owners?(?![a-z])");

  private Owners() {}

  /** From {@code kiri.owner}, else {@code owner} as a field or a custom property. */
  static @Nullable Stated declared(Element element) {
    Field field =
        element.get(Property.OWNER).or(element.get("owner")).or(element.get(Property.PLAIN_OWNER));
    return join((field.isList() ? field.items() : List.of(field))
        .stream().flatMap(Owners::names).toList());
  }

  /**
   * The current members whose role says owner. A team is a list, or has one as its members. The
   * callback hears of an owner who is yet to leave.
   */
  static @Nullable Stated ofTeam(Field team, Spelling spelling, Runnable onLeaver) {
    Element.checkPart(team, Level.TEAM, spelling);
    Field members = team.isMap() ? team.get("members") : team;
    List<Stated> owners = new ArrayList<>();
    for (Field member : members.isText() ? List.<Field>of() : members.items()) {
      Element.checkPart(member, Level.MEMBER, spelling);
      boolean owns = member.get("role").wholeTexts().stream()
          .anyMatch(role -> OWNER_ROLE.matcher(role.value()).find());
      if (owns && !hasLeft(member.get("dateOut"))) {
        names(member).forEach(owners::add);
        if (member.get("dateOut").text() != null) {
          onLeaver.run();
        }
      }
    }
    return join(owners);
  }

  static @Nullable Stated join(List<Stated> owners) {
    if (owners.isEmpty()) {
      return null;
    }
    return new Stated(
        owners.stream().map(Stated::value).distinct().sorted().collect(joining(",")),
        owners.get(0).line());
  }

  private static Stream<Stated> names(Field owner) {
    if (!owner.isMap()) {
      return owner.texts().stream();
    }
    Stated name = owner
        .get("username")
        .or(owner.get("email"))
        .or(owner.get("name"))
        .or(owner.get("team"))
        .stated();
    if (name == null) {
      owner.warning("an owner without a name is ignored", "add a 'username'");
    }
    return Stream.ofNullable(name);
  }

  private static boolean hasLeft(Field dateOut) {
    String date = dateOut.text();
    if (date == null) {
      return false;
    }
    try {
      LocalDate day = LocalDate.parse(date.split("[T ]", 2)[0]);
      return !day.isAfter(LocalDate.now(ZoneOffset.UTC));
    } catch (DateTimeParseException e) {
      dateOut.warning(
          "'dateOut' is not a date, and the member counts as having left", "write YYYY-MM-DD");
      return true;
    }
  }
}
