package dev.kiri.contracts.waivers;

import dev.kiri.contracts.Suggestions;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.yaml.Documents;
import dev.kiri.contracts.yaml.Field;
import dev.kiri.contracts.yaml.Problems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the waivers.yml beside kiri.yml. */
public final class WaiverFile {
  public static final String NAME = "waivers.yml";

  /** What could not be read may be anything, so nobody can accept it. */
  public static final String NEVER_WAIVED = "unreadable";

  private static final List<String> KEYS = List.of("finding", "object", "reason", "until");
  private static final Pattern DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

  /** An object, or an object and a column. A backslash escapes. */
  private static final Pattern OBJECT = Pattern.compile("(?s)[^#].*(?<![^\\\\]#)");

  private WaiverFile() {}

  /** Empty if the project has no such file. */
  public static byte[] load(Path root) {
    Path file = root.resolve(NAME);
    return Files.notExists(file, LinkOption.NOFOLLOW_LINKS)
        ? new byte[0]
        : Documents.load(NAME, file, file.toFile().length());
  }

  /**
   * @param findings the names that can be waived
   * @throws InvalidInputException with every problem of the file
   */
  public static List<Waiver> read(byte[] bytes, List<String> findings) {
    Problems problems = new Problems(NAME);
    List<Waiver> waivers = parse(bytes, problems, field -> checkName(field, findings));
    problems.throwIfErrors();
    return waivers;
  }

  /** For an earlier version of the file, in which a faulty entry waives nothing. */
  public static List<Waiver> readLeniently(byte[] bytes) {
    return parse(bytes, new Problems(NAME), field -> {});
  }

  private static List<Waiver> parse(byte[] bytes, Problems problems, Consumer<Field> checkName) {
    List<Field> documents = Documents.parse(NAME, bytes, problems);
    if (documents.size() > 1) {
      documents.get(1).error("a second YAML document starts here", "remove the '---' before it");
    }
    return documents.stream()
        .limit(1)
        .flatMap(document -> document.items().stream())
        .flatMap(entry -> waiverIn(entry, checkName).stream())
        .toList();
  }

  private static Optional<Waiver> waiverIn(Field entry, Consumer<Field> checkName) {
    if (!entry.isMap()) {
      entry.error("this entry is no waiver", "give it the keys 'finding', 'object' and 'reason'");
      return Optional.empty();
    }
    entry.allowOnly(KEYS);
    checkName.accept(entry.get("finding"));
    String finding = required(entry.get("finding"), "name a check, or a kind of verify finding");
    String object = required(entry.get("object"), "name a table or column, or write a pattern");
    String reason = required(entry.get("reason"), "say why the finding is acceptable");
    if (object != null && !OBJECT.matcher(object).matches()) {
      entry
          .get("object")
          .error(
              "'object' needs a name on each side of '#'",
              "write table#column, or \"*#column\" for that column of every table");
    }
    String until = dayIn(entry.get("until"));
    return finding == null || object == null || reason == null
        ? Optional.empty()
        : Optional.of(new Waiver(Names.fold(finding), object, reason, until, entry.at()));
  }

  private static void checkName(Field field, List<String> findings) {
    String name = field.text();
    if (NEVER_WAIVED.equalsIgnoreCase(name)) {
      field.error(
          "'%s' cannot be waived, since nothing is known of what was not read"
              .formatted(NEVER_WAIVED),
          "grant access, or add the object to the target's 'exclude'");
    } else if (name != null && !findings.contains(Names.fold(name))) {
      field.error("unknown finding " + Problems.quote(name), Suggestions.fix(name, findings));
    }
  }

  private static @Nullable String required(Field field, String fix) {
    String text = field.text();
    if (text == null && (field.isText() || !field.isPresent())) {
      field.error("the waiver has no '%s'".formatted(field.name()), fix);
    }
    return text;
  }

  private static @Nullable String dayIn(Field field) {
    String text = field.text();
    if (field.isText() && (text == null || !isDay(text))) {
      field.error("'until' is no date", "write the waiver's last day as YYYY-MM-DD");
    }
    return text;
  }

  private static boolean isDay(String text) {
    try {
      return DAY.matcher(LocalDate.parse(text).toString()).matches();
    } catch (DateTimeParseException notADay) {
      return false;
    }
  }
}
