package dev.kiri.contracts.config;

import static dev.kiri.contracts.yaml.Problems.quote;

import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Suggestions;
import dev.kiri.contracts.yaml.Field;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads the settings of kiri.yml that shape what contracts mean. */
final class GovernanceReader {
  private static final List<String> DOMAIN_KEYS =
      List.of("owners", "principal", "default_classification");

  private GovernanceReader() {}

  static Governance read(Field root) {
    Field declared = root.get("classifications");
    List<String> classifications =
        declared.isPresent() ? classifications(declared) : Governance.DEFAULT.classifications();
    return new Governance(
        domains(root.get("domains"), classifications),
        classifications,
        declared.isPresent(),
        tagKeys(root.get("tag_keys")));
  }

  private static List<String> classifications(Field field) {
    List<String> names = field.texts().stream().map(Stated::value).toList();
    if (names.isEmpty()) {
      field.error("'classifications' names none", "list them lowest first, or remove the key");
    }
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (String name : names) {
      if (!seen.add(name)) {
        field.error("classification " + quote(name) + " is listed twice", "keep one");
      }
    }
    return names;
  }

  private static SortedMap<String, Governance.Domain> domains(
      Field section, List<String> classifications) {
    SortedMap<String, Governance.Domain> domains = new TreeMap<>();
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Field domain : section.entries()) {
      domain.allowOnly(DOMAIN_KEYS);
      if (!seen.add(domain.name())) {
        domain.error(
            "domain " + quote(domain.name()) + " differs from another only in case", "keep one");
      }
      domains.put(
          domain.name(),
          new Governance.Domain(
              domain.get("owners").texts().stream().map(Stated::value).toList(),
              Placeholders.principal(domain.get("principal")),
              listed(domain.get("default_classification"), classifications)));
    }
    return Collections.unmodifiableSortedMap(domains);
  }

  private static @Nullable String listed(Field field, List<String> classifications) {
    String typed = field.text();
    if (typed == null) {
      return null;
    }
    Optional<String> listed =
        classifications.stream().filter(typed::equalsIgnoreCase).findFirst();
    if (listed.isEmpty()) {
      field.error(
          "unknown classification " + quote(typed), Suggestions.fix(typed, classifications));
    }
    return listed.orElse(null);
  }

  private static SortedMap<BuiltInTag, String> tagKeys(Field section) {
    Map<String, BuiltInTag> byName = new LinkedHashMap<>();
    Arrays.stream(BuiltInTag.values()).forEach(tag -> byName.put(tag.label(), tag));
    byName.put("pii", BuiltInTag.IS_PII);
    section.allowOnly(List.copyOf(byName.keySet()));

    SortedMap<BuiltInTag, String> keys = new TreeMap<>();
    for (Field entry : section.entries()) {
      BuiltInTag tag = byName.get(entry.name());
      if (tag == null) {
        continue;
      }
      String key = entry.text();
      if (key == null) {
        entry.error(quote(entry.name()) + " names no tag key", "give it one, or remove the line");
      } else if (key.toLowerCase(Locale.ROOT).startsWith(BuiltInTag.RESERVED_PREFIX)) {
        entry.error(
            "tag key " + quote(key) + " starts with kiri_, which is reserved",
            "choose another key, or remove the line to keep " + tag.defaultKey());
      } else if (keys.values().stream().anyMatch(key::equalsIgnoreCase)) {
        entry.error("two tags share the key " + quote(key), "give each its own key");
      } else if (keys.putIfAbsent(tag, key) != null) {
        entry.error("'pii' and 'is_pii' name the same tag", "keep one");
      }
    }
    return Collections.unmodifiableSortedMap(keys);
  }
}
