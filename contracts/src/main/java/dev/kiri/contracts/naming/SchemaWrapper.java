package dev.kiri.contracts.naming;

import dev.kiri.contracts.config.Layout;
import dev.kiri.contracts.config.Placeholders;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The text that a target puts around each contract's schema, as in {@code dbt_alice_{schema}}. Such
 * a target shares its catalog, and owns only the schemas so named.
 */
public final class SchemaWrapper {
  private final String wildcard;
  private final Pattern pattern;

  private SchemaWrapper(String template) {
    this.wildcard = template.replaceAll("\\{\\w+}", "*");
    this.pattern = Pattern.compile(
        Pattern.quote(template)
            .replace(Layout.OWN_SCHEMA, "\\E(.+)\\Q")
            .replace("{layer}", "\\E(?:bronze|silver|gold)\\Q")
            .replace("{domain}", "\\E.+?\\Q"),
        Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL);
  }

  /** Empty if the target leaves a contract's schema as it is. */
  public static Optional<SchemaWrapper> of(Layout layout) {
    return Optional.ofNullable(layout.schema())
        .filter(schema -> schema.contains(Layout.OWN_SCHEMA) && !schema.equals(Layout.OWN_SCHEMA))
        .map(schema -> new SchemaWrapper(schema.replace(Placeholders.ENV, layout.env())));
  }

  /** The schema as a contract gives it. Empty if this wrapper cannot have made the name. */
  public Optional<String> unwrap(String schema) {
    Matcher parts = pattern.matcher(schema);
    return parts.matches() ? Optional.of(parts.group(1)) : Optional.empty();
  }

  /**
   * Whether a schema looks like one of the described ones under a longer wrapper: to alice,
   * {@code dbt_alice_b_sales} is more likely the {@code sales} of alice_b than her own
   * {@code b_sales}.
   */
  public boolean isLikelyAnothers(String schema, Set<String> described) {
    String inner = Names.fold(unwrap(schema).orElse(schema));
    return !described.contains(schema)
        && described.stream()
            .flatMap(own -> unwrap(own).stream())
            .map(Names::fold)
            .anyMatch(own -> (!wildcard.startsWith("*") && inner.endsWith(own))
                || (!wildcard.endsWith("*") && inner.startsWith(own)));
  }

  /** With {@code *} for what depends on the contract. */
  @Override
  public String toString() {
    return wildcard;
  }
}
