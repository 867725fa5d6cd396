package dev.kiri.contracts.odcs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.Stated;
import dev.kiri.contracts.text.Wording;
import dev.kiri.contracts.yaml.Field;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds who owns a table or contract. */
final class Owners {
  private static final Pattern OWNER_ROLE = Pattern.compile("(?i)owners?(?![a-z])");
  private static final List<String> NOT_NOW = Wording.of(
      "former formerly ex previous previously prior past old retired outgoing emeritus inactive left departed future incoming no non not");

  private Owners() {}

  /** From {@code kiri.owner}, else {@code owner} as a field or a custom property. */
  static @Nullable Stated declared(Element element) {
    Field field = element
        .get(KnownProperty.OWNER)
        .or(element.get("owner"))
        .or(element.get(KnownProperty.PLAIN_OWNER));
    return join((field.isList() ? field.items() : List.of(field))
        .stream().flatMap(Owners::names).toList());
  }

  /**
   * The current members whose role says owner or, failing those, the team's name. A team is a list,
   * or has one as its members. The callback hears of an owner who is yet to join or leave.
   */
  static @Nullable Stated ofTeam(Field team, Spelling spelling, Runnable onHandover) {
    Element.checkPart(team, Level.TEAM, spelling);
    if (team.keys().contains("owner")) {
      team.get("owner")
          .warning(
              "'owner' has no effect on a team",
              "move it to the top of the contract, or list a member with 'role: owner'");
    }
    Field members = team.isMap() ? team.get("members") : team;
    List<Stated> owners = new ArrayList<>();
    for (Field member : members.isText() ? List.<Field>of() : members.items()) {
      Element.checkPart(member, Level.MEMBER, spelling);
      boolean owns = member.get("role").wholeTexts().stream()
          .anyMatch(role -> OWNER_ROLE.matcher(role.value()).find()
              && Collections.disjoint(
                  Wording.of(OWNER_ROLE.matcher(role.value()).replaceAll(" ")), NOT_NOW));
      Field dateIn = member.get("dateIn");
      Field dateOut = member.get("dateOut");
      if (owns && (dateOut.text() == null || !hasCome(dateOut, "left"))) {
        boolean joined = !dateIn.isText() || dateIn.text() == null || hasCome(dateIn, "joined");
        if (joined) {
          names(member).forEach(owners::add);
        }
        if (!joined || dateOut.text() != null) {
          onHandover.run();
        }
      }
    }
    Field name = team.isMap() ? team.get("name") : team;
    return owners.isEmpty() && name.isText() ? name.stated() : join(owners);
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

  /** The event is what happens to the member on that day. */
  private static boolean hasCome(Field date, String event) {
    String day = requireNonNull(date.text()).split("[T ]", 2)[0];
    try {
      return !LocalDate.parse(day).isAfter(LocalDate.now(ZoneOffset.UTC));
    } catch (DateTimeParseException e) {
      date.warning(
          "'%s' is not a date, and the member counts as having %s".formatted(date.name(), event),
          "write YYYY-MM-DD");
      return true;
    }
  }
}
