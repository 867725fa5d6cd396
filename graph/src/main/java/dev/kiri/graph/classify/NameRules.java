package dev.kiri.graph.classify;

import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.text.Wording;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells PII by a name and a type. A name says what it holds at its end: {@code work_email} is an
 * email, and {@code email_count} is a count.
 */
final class NameRules {

  private static final Map<PiiVocabulary.Holds, Pattern> TYPES = Map.of(
      PiiVocabulary.Holds.TRUTH, Pattern.compile("bool(ean)?|bit|flag"),
      PiiVocabulary.Holds.NUMBER,
          Pattern.compile(
              "(tiny|small|big|u)?(int|serial)\\d*|integer|long|short|byte|number|numeric|decimal|float\\d*|double|real"),
      PiiVocabulary.Holds.TIME, Pattern.compile("date|datetime\\d?|time|timestamp(tz)?|interval"));

  /**
   * Known words this long count after unknown ones too. Shorter ones end "voicemail" and
   * "capacity".
   */
  private static final int TELLING_LENGTH = 8;

  private static final int LONGEST_WORD = 64;

  private final Map<String, List<String>> wordsByName = new HashMap<>();

  /**
   * The category of PII that a column or nested field seems to hold.
   *
   * @param holders the names of its table and of the fields around it, from the outside in
   * @param type empty if it is not known
   */
  Optional<String> categoryOf(List<String> holders, String name, String type) {
    List<String> words = wordsOf(name);
    for (int end = words.size(); end > 0; end--) {
      for (PiiVocabulary.Term term : PiiVocabulary.TERMS) {
        int start = end - term.words().size();
        if (start >= 0 && words.subList(start, end).equals(term.words())) {
          List<String> before = words.subList(0, start);
          boolean isPii = term.holds().contains(holdsOf(type))
              && !asks(before)
              && fits(term.whose(), ownerOf(holders, before));
          return isPii ? Optional.of(term.category()) : Optional.empty();
        }
      }
      String last = words.get(end - 1);
      if (!PiiVocabulary.QUALIFIERS.contains(last) && !PiiVocabulary.PEOPLE.contains(last)) {
        break;
      }
    }
    return Optional.empty();
  }

  private static boolean asks(List<String> before) {
    return !Collections.disjoint(before, PiiVocabulary.ASKING)
        || Collections.indexOfSubList(before, List.of("number", "of")) >= 0;
  }

  /** The nearest word that says whose the value is: in its own name, else in those around it. */
  private String ownerOf(List<String> holders, List<String> before) {
    List<String> around =
        holders.stream().flatMap(holder -> wordsOf(holder).stream()).toList();
    // A column may start with its table's initials, as ca_city does in customer_address.
    String initials =
        around.stream().map(word -> word.substring(0, 1)).collect(Collectors.joining());
    return Stream.concat(around.stream(), before.stream())
        .filter(word -> !PiiVocabulary.QUALIFIERS.contains(word))
        .filter(word -> word.length() > 2 || !initials.contains(word))
        .reduce("", (farther, nearer) -> nearer);
  }

  private static boolean fits(PiiVocabulary.Whose whose, String owner) {
    return switch (whose) {
      case ANYONE -> true;
      case NOT_A_THING -> !PiiVocabulary.THINGS.contains(owner);
      case A_PERSON -> PiiVocabulary.PEOPLE.contains(owner);
    };
  }

  /** Whatever is not known to be something else may hold text. */
  private static PiiVocabulary.Holds holdsOf(String type) {
    String family = Names.fold(type).strip().split("[^a-z0-9]", 2)[0];
    return TYPES.entrySet().stream()
        .filter(entry -> entry.getValue().matcher(family).matches())
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(PiiVocabulary.Holds.TEXT);
  }

  /**
   * Without digits or Salesforce's mark of a custom field, in the singular, and with run-together
   * words apart.
   */
  private List<String> wordsOf(String name) {
    return wordsByName.computeIfAbsent(
        name,
        unused -> Wording.of(name.replaceAll("\\d+|(?i)__p?c$", " ")).stream()
            .flatMap(word -> split(word).stream())
            .toList());
  }

  /** Into the fewest known words. A word that is not made of them stays whole. */
  private static List<String> split(String word) {
    if (word.length() > LONGEST_WORD) {
      return List.of(word);
    }
    // The best split of each ending of the word, by where the ending starts.
    TreeMap<Integer, List<String>> endings = new TreeMap<>(Map.of(word.length(), List.of()));
    for (int start = word.length() - 1; start >= 0; start--) {
      int from = start;
      endings.entrySet().stream()
          .flatMap(rest -> known(word.substring(from, rest.getKey())).stream()
              .filter(first -> first.length() > 1)
              .map(first ->
                  Stream.concat(Stream.of(first), rest.getValue().stream()).toList()))
          .min(Comparator.comparing(List::size))
          .ifPresent(best -> endings.put(from, best));
    }
    int start = endings.firstKey();
    List<String> ending = endings.firstEntry().getValue();
    if (start == 0) {
      return ending;
    }
    return word.length() - start < TELLING_LENGTH
        ? List.of(word)
        : Stream.concat(Stream.of(word.substring(0, start)), ending.stream()).toList();
  }

  private static Optional<String> known(String word) {
    if (PiiVocabulary.ALL.contains(word)) {
      return Optional.of(word);
    }
    return word.endsWith("s")
        ? Stream.of("", "e", "ie")
            .filter(ending -> word.endsWith(ending + "s"))
            .map(ending -> word.substring(0, word.length() - ending.length() - 1)
                + (ending.equals("ie") ? "y" : ""))
            .filter(singular -> singular.length() > 2 && PiiVocabulary.ALL.contains(singular))
            .findFirst()
        : Optional.empty();
  }
}
