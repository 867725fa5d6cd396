package dev.kiri.contracts.naming;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.InvalidInputException;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.Placement;
import dev.kiri.contracts.Problem;
import dev.kiri.contracts.config.Layout;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.config.Variables;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out which table of one target an asset describes. */
public final class Placer {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{(env|domain|layer)}");
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)");
  private static final Pattern CREDENTIAL_NAME = Pattern.compile(
      "(?i)TOKEN|SECRET|PASSW|CREDENTIAL|KEY$|(?<![a-z])(KEY|PAT|PASS|PWD|AUTH)(?![a-z])");
  private static final Pattern PLACE_NAME = Pattern.compile("(?i)(CATALOG|SCHEMA)(_NAME)?$");

  private final Layout layout;
  private final Pattern reached;
  private final Map<String, String> environment;

  public Placer(Layout layout, Map<String, String> environment) {
    this.layout = layout;
    this.environment = environment;
    this.reached = Names.wildcard(catalogPattern());
  }

  public static List<Placer> forEachTarget(Project project) {
    return project.layouts().stream()
        .map(layout -> new Placer(layout, project.environmentForContracts()))
        .toList();
  }

  /** The variables whose values can decide where the asset lives, on any target. */
  public static List<String> variablesOf(AssetHeader asset) {
    return asset.placement().servers().stream()
        .flatMap(server -> Stream.of(server.place().catalog(), server.place().schema()))
        .filter(Objects::nonNull)
        .flatMap(value -> VARIABLE.matcher(value).results())
        .map(variable -> variable.group(1))
        .filter(name -> !isNamedLikeCredential(name))
        .distinct()
        .toList();
  }

  /** The asset's table. Throws {@link InvalidInputException} if nothing says where it lives. */
  public TableName place(AssetHeader asset) {
    return new TableName(
        part(asset, "catalog", Placement.Place::catalog, layout.catalog()),
        part(asset, "schema", Placement.Place::schema, layout.schema()),
        asset.name());
  }

  /** The asset's table, unless it has none or that lies outside the target's catalog. */
  public Optional<TableName> tryPlaceInsideTarget(AssetHeader asset) {
    try {
      TableName table = place(asset);
      requireInsideTarget(asset, table);
      return Optional.of(table);
    } catch (InvalidInputException outside) {
      return Optional.empty();
    }
  }

  public boolean reaches(String catalog) {
    return reached.matcher(catalog).matches();
  }

  /**
   * The domain and layer that would make the target's templates give a table's catalog and schema,
   * as far as they show.
   */
  public Map<String, String> placeholdersIn(TableName table) {
    Map<String, String> values = new HashMap<>();
    match(layout.schema(), table.schema(), values);
    match(layout.catalog(), table.catalog(), values);
    return values;
  }

  private void match(@Nullable String template, String name, Map<String, String> values) {
    String known = requireNonNullElse(template, "").replace("{env}", layout.env());
    List<String> placeholders =
        PLACEHOLDER.matcher(known).results().map(match -> match.group(1)).toList();
    String pattern = PLACEHOLDER
        .matcher(Pattern.quote(known))
        .replaceAll(match -> Matcher.quoteReplacement(
            match.group(1).equals("layer") ? "\\E(bronze|silver|gold)\\Q" : "\\E(.+)\\Q"));
    Matcher parts = Pattern.compile(pattern, Pattern.CASE_INSENSITIVE).matcher(name);
    if (parts.matches()) {
      IntStream.range(0, placeholders.size())
          .forEach(index -> values.put(placeholders.get(index), parts.group(index + 1)));
    }
  }

  public Optional<TableName> tryPlace(AssetHeader asset) {
    try {
      return Optional.of(place(asset));
    } catch (InvalidInputException hasNoPlaceOnThisTarget) {
      return Optional.empty();
    }
  }

  /**
   * Refuses a table outside the catalog that the target names, so that dev cannot write to prod.
   */
  public void requireInsideTarget(AssetHeader asset, TableName table) {
    if (layout.catalog() == null) {
      return;
    }
    String catalog = fill(layout.catalog(), asset);
    if (!catalog.equalsIgnoreCase(table.catalog())) {
      throw new InvalidInputException(
          Problem.error(
              asset.at(),
              "'%s' resolves to %s, outside the target's catalog '%s'"
                  .formatted(asset.name(), table, catalog),
              "drop the catalog from the contract, push it to the target that has that catalog, or add the table to this target's 'exclude'"));
    }
  }

  /**
   * The target's catalog with {@code *} for what depends on the asset; all of it, if it names none.
   */
  public String catalogPattern() {
    return layout.catalog() == null
        ? "*"
        : PLACEHOLDER.matcher(layout.catalog().replace("{env}", layout.env())).replaceAll("*");
  }

  private String part(
      AssetHeader asset,
      String what,
      Function<Placement.Place, @Nullable String> part,
      @Nullable String template) {
    Placement placement = asset.placement();
    String stated = placement.stated() == null ? null : part.apply(placement.stated());
    if (stated != null) {
      return fill(stated, asset);
    }
    for (Placement.Server server : placement.servers()) {
      String value = part.apply(server.place());
      if (value != null
          && (layout.env().equalsIgnoreCase(server.name())
              || layout.env().equalsIgnoreCase(server.environment()))) {
        return expand(value, asset.at().atLine(server.place().line()));
      }
    }
    String qualifier = placement.qualifier() == null ? null : part.apply(placement.qualifier());
    if (qualifier != null) {
      return qualifier;
    }
    if (template == null) {
      throw new InvalidInputException(Problem.error(
          asset.at(),
          "nothing says which %s holds '%s'".formatted(what, asset.name()),
          "set '%s' on the target in kiri.yml, or kiri.target_schema in the contract"
              .formatted(what)));
    }
    return fill(template, asset);
  }

  private String expand(String value, Location at) {
    refuseCredentials(value, at);
    String expanded;
    try {
      expanded = Variables.expand(value, environment);
    } catch (Variables.UnsetException unset) {
      throw new InvalidInputException(Problem.error(
          at,
          "the variable %s is not set".formatted(unset.name()),
          "set it, or give a default: ${%s:-value}".formatted(unset.name())));
    }
    if (expanded.isBlank()) {
      throw new InvalidInputException(
          Problem.error(at, "'%s' comes out empty".formatted(value), "give the variable a value"));
    }
    return expanded;
  }

  /** Table names go into plans, logs and lineage, so a contract must not put a secret in one. */
  private static void refuseCredentials(String value, Location at) {
    Matcher variable = VARIABLE.matcher(value);
    while (variable.find()) {
      String name = variable.group(1);
      if (isNamedLikeCredential(name)) {
        throw new InvalidInputException(Problem.error(
            at,
            "the variable %s is named like a credential, and would show in a table's name"
                .formatted(name),
            "use a variable whose name ends in CATALOG or SCHEMA"));
      }
    }
  }

  private static boolean isNamedLikeCredential(String variable) {
    return CREDENTIAL_NAME.matcher(variable).find()
        && !PLACE_NAME.matcher(variable).find();
  }

  private String fill(String template, AssetHeader asset) {
    return PLACEHOLDER.matcher(template).replaceAll(placeholder -> {
      String name = placeholder.group(1);
      String value = switch (name) {
        case "env" -> layout.env();
        case "domain" -> asset.domain();
        default -> asset.layer() == null ? null : asset.layer().label();
      };
      if (value == null) {
        throw new InvalidInputException(Problem.error(
            asset.at(),
            "'%s' has no %s, which the target needs for '%s'"
                .formatted(asset.name(), name, template),
            name.equals("layer")
                ? "add the custom property kiri.layer, or name the schema with kiri.target_schema"
                : "add 'domain' to the contract"));
      }
      return Matcher.quoteReplacement(value);
    });
  }
}
