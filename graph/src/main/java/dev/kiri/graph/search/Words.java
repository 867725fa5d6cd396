package dev.kiri.graph.search;

import static java.util.stream.Collectors.joining;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Cuts names, descriptions and queries into words, all in the same way. */
final class Words {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}\\p{M}]*");

  /** Falls inside orderLine, HTTPStatus and line2, but not inside IDs. */
  private static final Pattern JOINT = Pattern.compile(
      "(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})(?!.s(?!\\p{Ll}))|(?<=\\p{L})(?=\\p{N})|(?<=\\p{N})(?=\\p{L})");

  /** Where spaces do not mark words, each letter is indexed alone and pairs of them are sought. */
  private static final Pattern UNSPACED =
      Pattern.compile("[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsHangul}\\p{IsThai}]");

  private static final Set<String> FILLERS = Set.of(
      ("a about all an and any are as at be by can did do does each for from has have how i in is it its me my "
              + "of on or our s that the their them there they this to was we were what when where which who whose with")
          .split(" "));

  private static final int SHORTEST_PREFIX = 3;
  private static final int MOST_PHRASES = 64;

  private Words() {}

  /** The words, split at case, with spaces between them. */
  static String plain(String text) {
    return wholes(text).flatMap(JOINT::splitAsStream).collect(joining(" "));
  }

  /** Equal for order_line, OrderLine and "order line". */
  static String key(String text) {
    return wholes(text).collect(joining()).toLowerCase(Locale.ROOT);
  }

  /**
   * The text to index. A word that splits is also kept whole, so that "orderline" finds OrderLine.
   */
  static String indexed(String text) {
    return UNSPACED.matcher(wholesAndParts(text).collect(joining(" "))).replaceAll(" $0 ");
  }

  /**
   * An FTS5 expression for any of the words. Only letters and digits reach it, and only inside
   * quotes.
   */
  static Optional<String> expression(String text) {
    List<String> words = wholesAndParts(text)
        .map(word -> word.toLowerCase(Locale.ROOT))
        .distinct()
        .toList();
    List<String> telling =
        words.stream().filter(word -> !FILLERS.contains(word)).toList();
    return (telling.isEmpty() ? words : telling)
        .stream()
            .flatMap(Words::phrases)
            .limit(MOST_PHRASES)
            .reduce((left, right) -> left + " OR " + right);
  }

  private static Stream<String> phrases(String word) {
    List<String> pieces =
        List.of(UNSPACED.matcher(word).replaceAll(" $0 ").strip().split(" +"));
    if (pieces.size() > 1) {
      return IntStream.range(1, pieces.size())
          .mapToObj(index -> quoted(pieces.get(index - 1) + " " + pieces.get(index)));
    }
    // A whole word matches both, and so outranks a longer one that starts with it.
    return word.length() < SHORTEST_PREFIX
        ? Stream.of(quoted(word))
        : Stream.of(quoted(word), quoted(word) + "*");
  }

  private static String quoted(String phrase) {
    return '"' + phrase + '"';
  }

  private static Stream<String> wholesAndParts(String text) {
    return wholes(text)
        .flatMap(
            word -> Stream.concat(JOINT.splitAsStream(word), Stream.of(word)).distinct());
  }

  private static Stream<String> wholes(String text) {
    return WORD.matcher(Normalizer.normalize(text, Normalizer.Form.NFKC))
        .results()
        .map(MatchResult::group);
  }
}
