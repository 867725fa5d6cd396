package dev.kiri.contracts.config;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.text.Wording;
import dev.kiri.contracts.yaml.Field;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one answer to "does this say PII?", for a tag, class or property of a contract or a catalog.
 * It goes by words: a term for personal data, the words that negate it, and those that add nothing.
 */
public record PiiMarks(Governance governance) {
  /** From the least to the most protective. */
  public enum Verdict {
    SILENT,
    DENIES,
    /** It is about PII, and says neither that there is some nor that there is none. */
    UNREADABLE,
    /** A flag that is neither true nor false. It counts as set. */
    DOUBTFUL,
    AFFIRMS
  }

  /** What one key and one value say. */
  public record Reading(Verdict verdict, @Nullable String category) {
    public boolean isPii() {
      return verdict.compareTo(Verdict.DOUBTFUL) >= 0;
    }
  }

  /**
   * The words before and after the term, without those that add nothing.
   *
   * @param mayBeNumber whether a "no" before the term could mean "number", as in
   *     {@code phone_no_pii}
   */
  private record Phrase(
      List<String> before,
      List<String> after,
      boolean negated,
      boolean mayBeNumber,
      boolean isQuestion) {}

  private static final Reading SILENT = new Reading(Verdict.SILENT, null);
  private static final Pattern HINT = Pattern.compile("(?i)pii|personal|p\\.i\\.i");
  private static final Pattern TERM = Pattern.compile(
      "(?<![^ ])(is|has|contains|non|not|no)?(?:p i i|s?pii(?:s|\\d+)?|personal ?(?:sensitive ?)?(?:data|details|info(?:rmation)?)|personal(?:ly)? ?identif(?:iable|ying|iers?))(data|flag|type|free)?(?![^ ])");
  private static final Pattern NEAR_TERM = Pattern.compile("pii\\p{L}+|\\p{L}+pii|personal");
  private static final List<String> ASKING = Wording.of(
      "is has have contain contains containing holds includes flag flagged enabled present");
  private static final List<String> IDLE = Wording.of(
      "a of t does any with data info information field fields column columns value values");
  private static final List<String> NEGATIONS =
      Wording.of("non no not doesn doesnt isn without free");
  private static final List<String> DENIALS = Wording.of("none na notapplicable null nil");
  private static final List<String> KINDS =
      Wording.of("type types kind kinds category categories tag tags");
  private static final List<String> SCALES =
      Wording.of("class classification level sensitivity status");
  private static final List<String> GRADES = Wording.of(
      "sensitive nonsensitive non high medium low direct indirect masked encrypted hashed");
  private static final List<String> LABELS = Wording.of(
      "tag tags label labels class classification classifications sensitivity privacy category categories compliance security gdpr");
  private static final List<String> NAMES = Wording.of(
      "owner owners team steward contact domain description note notes comment comments");
  private static final List<String> HEDGES = Wording.of("maybe perhaps possibly unknown tbd todo");
  private static final int LONGEST_LABEL = 5;

  /** Whether a tag marks its object as PII. */
  public boolean flags(String key, String value) {
    return read(key, value).stream().anyMatch(Reading::isPii);
  }

  /** Whether a tag says that there is none, and nothing else about it. */
  public boolean denies(String key, String value) {
    List<Reading> readings = read(key, value);
    return !readings.isEmpty()
        && readings.stream().allMatch(reading -> reading.verdict == Verdict.DENIES);
  }

  /** Whether a value is a word for no. */
  private static boolean isDenial(String value) {
    String word = String.join("", Wording.of(value));
    return Objects.equals(Field.truthOf(word), false) || DENIALS.contains(word);
  }

  /** Whether this is a key that the catalog's own detection of personal data sets. */
  public static boolean isDetection(String key) {
    return key.toLowerCase(Locale.ROOT).startsWith("class.");
  }

  /** A reading for each part of a comma-joined value that says anything. */
  public List<Reading> read(String key, String value) {
    String meant = meaningOf(key);
    if (meant == null || !(HINT.matcher(meant).find() || HINT.matcher(value).find())) {
      return List.of();
    }
    return Stream.of(value.split(",", -1))
        .map(String::strip)
        .filter(part -> !part.isEmpty() || value.isBlank())
        .map(part -> readPart(Wording.of(meant), part))
        .filter(reading -> reading.verdict != Verdict.SILENT)
        .toList();
  }

  /** What one of kiri's own keys stands for; null if it only keeps books. */
  private @Nullable String meaningOf(String key) {
    for (BuiltInTag tag : BuiltInTag.values()) {
      if (key.equalsIgnoreCase(governance.tagKey(tag)) || key.equalsIgnoreCase(tag.defaultKey())) {
        return switch (tag) {
          case IS_PII, PII_CATEGORY -> "pii";
          case CLASSIFICATION -> "classification";
          default -> null;
        };
      }
    }
    if (isDetection(key)) {
      return "pii";
    }
    return key.startsWith(BuiltInTag.RESERVED_PREFIX) && !HINT.matcher(key).find() ? null : key;
  }

  private static Reading readPart(List<String> key, String value) {
    Optional<Phrase> inKey = phraseIn(key);
    if (inKey.isPresent()) {
      return underKey(inKey.get(), value);
    }
    List<String> words = Wording.of(value);
    String noun = key.isEmpty() ? "" : key.get(key.size() - 1);
    boolean holdsKind = KINDS.contains(noun) || SCALES.contains(noun);
    // An address, a sentence or someone's name may mention PII without marking anything.
    boolean isLabel = LABELS.contains(noun)
        ? !value.contains("://")
        : words.size() <= LONGEST_LABEL
            && !value.contains("/")
            && !value.contains("@")
            && (holdsKind || Collections.disjoint(key, NAMES));
    Optional<Phrase> inValue = isLabel ? phraseIn(words) : Optional.empty();
    if (inValue.isPresent()) {
      Phrase phrase = inValue.get();
      return holdsKind
              || GRADES.containsAll(phrase.before)
              || phrase.negated
              || Stream.concat(key.stream(), phrase.before.stream()).anyMatch(LABELS::contains)
          ? bare(phrase)
          : new Reading(Verdict.UNREADABLE, null);
    }
    boolean near = (isNearTerm(key) && !isDenial(value)) || (isLabel && isNearTerm(words));
    return near ? new Reading(Verdict.UNREADABLE, null) : SILENT;
  }

  private static boolean isNearTerm(List<String> words) {
    List<String> telling = words.stream().filter(word -> !ASKING.contains(word)).toList();
    return telling.size() <= 2 && telling.stream().anyMatch(NEAR_TERM.asMatchPredicate());
  }

  private static Reading underKey(Phrase key, String value) {
    if (key.mayBeNumber) {
      return bare(key);
    }
    List<String> words = Wording.of(value);
    boolean namesKind = KINDS.containsAll(key.after);
    boolean general = namesKind || SCALES.containsAll(key.after);
    boolean graded = !general && key.after.stream().allMatch(PiiMarks::isGrade);
    if (words.isEmpty() || Objects.equals(Field.truthOf(String.join("", words)), true)) {
      return bare(key);
    }
    if (isDenial(value) || phraseIn(words).filter(Phrase::negated).isPresent()) {
      // "pii_email: false" leaves other kinds open, and "pii_masked: false" denies only the mask.
      return key.negated
          ? new Reading(Verdict.AFFIRMS, null)
          : general
              ? new Reading(Verdict.DENIES, null)
              : graded ? new Reading(Verdict.UNREADABLE, null) : SILENT;
    }
    if (key.negated || !(general || graded || GRADES.containsAll(words))) {
      return new Reading(Verdict.UNREADABLE, null);
    }
    return (key.isQuestion && key.after.isEmpty()) || HEDGES.contains(String.join(" ", words))
        ? new Reading(Verdict.DOUBTFUL, null)
        : new Reading(Verdict.AFFIRMS, namesKind ? value.toLowerCase(Locale.ROOT) : null);
  }

  /** A phrase with no value of its own, such as {@code pii_email} or {@code non-pii}. */
  private static Reading bare(Phrase phrase) {
    if (phrase.mayBeNumber) {
      return new Reading(Verdict.DOUBTFUL, null);
    }
    String rest = String.join("_", phrase.after);
    if (phrase.negated || isDenial(rest)) {
      return new Reading(Verdict.DENIES, null);
    }
    boolean isCategory = !rest.isEmpty()
        && phrase.after.size() < LONGEST_LABEL
        && Field.truthOf(rest) == null
        && phrase.after.stream().noneMatch(PiiMarks::isGrade)
        && Collections.disjoint(phrase.after, KINDS);
    return new Reading(Verdict.AFFIRMS, isCategory ? rest : null);
  }

  private static boolean isGrade(String word) {
    return GRADES.contains(word) || SCALES.contains(word);
  }

  private static Optional<Phrase> phraseIn(List<String> words) {
    String text = String.join(" ", words);
    Matcher term = TERM.matcher(text);
    if (!term.find()) {
      return Optional.empty();
    }
    List<String> before =
        Wording.of(text.substring(0, term.start()) + requireNonNullElse(term.group(1), ""));
    List<String> after =
        Wording.of(requireNonNullElse(term.group(2), "") + text.substring(term.end()));
    List<String> leading = telling(before);
    // "Not free of PII" denies nothing.
    boolean negated = !leading.isEmpty()
        && NEGATIONS.contains(leading.get(leading.size() - 1))
        && (leading.size() == 1 || !NEGATIONS.contains(leading.get(leading.size() - 2)));
    boolean free = telling(after).equals(List.of("free"));
    int last = before.size() - 1;
    boolean mayBeNumber = last > 0
        && before.get(last).equals("no")
        && !telling(before.subList(last - 1, last)).isEmpty();
    return Optional.of(new Phrase(
        leading,
        free ? List.of() : telling(after),
        negated != free && !mayBeNumber,
        mayBeNumber,
        !Collections.disjoint(before, ASKING) || !Collections.disjoint(after, ASKING)));
  }

  private static List<String> telling(List<String> words) {
    return words.stream()
        .filter(word -> !ASKING.contains(word) && !IDLE.contains(word))
        .toList();
  }
}
