package dev.kiri.graph.search;

import static java.util.stream.Collectors.joining;

import dev.kiri.catalog.SearchEntry;
import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Column;
import dev.kiri.contracts.Pii;
import dev.kiri.contracts.Tag;
import dev.kiri.contracts.config.BuiltInTag;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.graph.Attribute;
import dev.kiri.graph.Dataset;
import dev.kiri.graph.Estate;
import dev.kiri.planner.observed.Redaction;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says what finds each table, column, volume and model of an estate, and each catalog and schema
 * that has a contract.
 */
final class SearchEntries {
  /** Raise this when entries or their words change: the next search then indexes afresh. */
  static final int FORMAT = 3;

  /** With more columns than this, their vectors would cost too much to make and to scan. */
  private static final int MOST_COLUMNS_BY_MEANING = 5000;

  /** The time to embed a text grows with its length, and its opening says the most. */
  private static final int LONGEST_EMBEDDING_TEXT = 300;

  private SearchEntries() {}

  static Stream<SearchEntry> of(Estate estate) {
    int columns = estate.datasets().stream()
        .mapToInt(dataset -> dataset.attributes().size())
        .sum();
    return Stream.concat(
        estate.datasets().stream()
            .flatMap(dataset -> Stream.concat(
                Stream.of(whole(dataset)),
                dataset.attributes().stream()
                    .map(attribute ->
                        column(dataset, attribute, columns <= MOST_COLUMNS_BY_MEANING)))),
        estate.objects().stream()
            .filter(object -> object.contract() != null || !object.kind().isContainer())
            .map(SearchEntries::whole));
  }

  private static SearchEntry whole(Dataset dataset) {
    Asset contract = dataset.contract();
    return new SearchEntry(
        new SearchEntry.Subject(
            dataset.kind().label(),
            dataset.kind() == ObjectKind.MODEL
                ? Objects.toString(dataset.place(), dataset.id())
                : dataset.id(),
            dataset.urn(),
            dataset.description(),
            dataset.classification(),
            dataset.pii(),
            dataset.layer(),
            dataset.domain()),
        new SearchEntry.Terms(
            words(dataset.name(), contract == null ? null : contract.header().logicalName()),
            dataset.place() == null
                ? words(dataset.domain())
                : words(dataset.place().catalog(), dataset.place().schema(), dataset.domain()),
            words(
                dataset.description(),
                dataset.observed() == null ? null : dataset.observed().comment()),
            contract == null
                ? tags(dataset.tags(), List.of(), null)
                : tags(dataset.tags(), contract.tags(), contract.pii())),
        Words.key(dataset.name()),
        embeddingText(dataset.name(), dataset.description()));
  }

  private static SearchEntry column(Dataset dataset, Attribute attribute, boolean byMeaning) {
    Column declared = attribute.declared();

    return new SearchEntry(
        new SearchEntry.Subject(
            "column",
            dataset.id() + "#" + attribute.name(),
            declared == null ? null : dataset.urn() + "#" + declared.name(),
            attribute.description(),
            attribute.classification(),
            attribute.pii(),
            dataset.layer(),
            dataset.domain()),
        new SearchEntry.Terms(
            words(attribute.name(), declared == null ? null : declared.logicalName()),
            words(dataset.name()),
            words(
                attribute.description(),
                attribute.live() == null ? null : attribute.live().comment()),
            declared == null
                ? tags(attribute.tags(), List.of(), null)
                : tags(attribute.tags(), declared.tags(), declared.pii())),
        Words.key(attribute.name()),
        byMeaning
            ? embeddingText(dataset.name() + " " + attribute.name(), attribute.description())
            : null);
  }

  /** Leaves out kiri's own tags, which stand on every table and would match everywhere. */
  private static String tags(Map<String, String> live, List<Tag> declared, @Nullable Pii pii) {
    return words(Stream.of(
            live.entrySet().stream()
                .filter(tag -> !tag.getKey().startsWith(BuiltInTag.RESERVED_PREFIX)
                    || tag.getKey().equals(BuiltInTag.PII_CATEGORY.defaultKey()))
                .map(tag -> tag.getKey() + " " + tag.getValue()),
            declared.stream().map(tag -> tag.key() + " " + Redaction.tag(tag.key(), tag.value())),
            Stream.ofNullable(pii).map(marked -> "pii " + String.join(" ", marked.categories())))
        .flatMap(Function.identity())
        .toArray(String[]::new));
  }

  private static String words(@Nullable String... texts) {
    return Words.indexed(
        Stream.of(texts).filter(Objects::nonNull).distinct().collect(joining(" ")));
  }

  private static String embeddingText(String name, String description) {
    return shortened(Words.plain(name) + ": " + Words.plain(description));
  }

  static String shortened(String text) {
    return text.codePoints()
        .limit(LONGEST_EMBEDDING_TEXT)
        .mapToObj(Character::toString)
        .collect(joining());
  }
}
