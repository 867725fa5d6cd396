package dev.kiri.contracts.naming;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.InvalidInputException;
import dev.kiri.contracts.Layer;
import dev.kiri.contracts.LineageRef;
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
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out which object of one target an asset describes. */
public final class Placer {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{(env|domain|layer)}");

  private final Layout layout;
  private final Pattern reached;
  private final Optional<SchemaWrapper> wrapper;
  private final Map<String, String> environment;

  public Placer(Layout layout, Map<String, String> environment) {
    this.layout = layout;
    this.environment = environment;
    this.reached = Names.wildcard(catalogPattern());
    this.wrapper = SchemaWrapper.of(layout);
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
        .flatMap(Variables::usableInNames)
        .distinct()
        .toList();
  }

  /** The asset's object. Throws {@link InvalidInputException} if nothing says where it lives. */
  public ObjectId place(AssetHeader asset) {
    Placement.Place served = isSettled(asset)
        ? null
        : ServerChoice.among(asset.placement().servers(), layout).place(asset).orElse(null);
    boolean isCatalog = asset.kind() == AssetHeader.Kind.CATALOG;
    String template =
        isCatalog ? requireNonNullElse(layout.catalog(), asset.name()) : layout.catalog();
    ObjectId catalog =
        ObjectId.ofCatalog(part(asset, served, "catalog", Placement.Place::catalog, template));
    Supplier<String> schema = () -> wrap(
        part(asset, served, "schema", Placement.Place::schema, schemaTemplateFor(asset)), asset);
    Function<ObjectKind, ObjectId> inSchema =
        kind -> new ObjectId(kind, catalog.name(), schema.get(), asset.name());
    return switch (asset.kind()) {
      case CATALOG -> catalog;
      case SCHEMA ->
        catalog.child(
            ObjectKind.SCHEMA,
            takesOwnSchema()
                ? wrap(fill(asset.name(), asset), asset)
                : spelledForEnv(fill(asset.name(), asset), schema));
      case VOLUME -> inSchema.apply(ObjectKind.VOLUME);
      case MODEL -> inSchema.apply(ObjectKind.MODEL);
      default -> inSchema.apply(ObjectKind.TABLE);
    };
  }

  /** Whether the target's schema is made from the contract's, and is no default for it. */
  public boolean takesOwnSchema() {
    return layout.schema() != null && layout.schema().contains(Layout.OWN_SCHEMA);
  }

  private String wrap(String schema, AssetHeader asset) {
    return takesOwnSchema()
        ? fill(requireNonNull(layout.schema()), asset).replace(Layout.OWN_SCHEMA, schema)
        : schema;
  }

  /** The object's name with the schema as its contract gives it. */
  public ObjectId unwrapped(ObjectId id) {
    return wrapper
        .filter(around -> reaches(id.catalog()))
        .flatMap(around -> around.unwrap(id.schema()))
        .map(schema -> new ObjectId(id.kind(), id.catalog(), schema, id.object()))
        .orElse(id);
  }

  /**
   * The same for the table that a name in lineage starts with, if a contract describes it. Any
   * other name means the real table, so it keeps its wrapper.
   */
  public LineageRef unwrapped(LineageRef written, Predicate<ObjectId> described) {
    Reference reference = Reference.parse(written.text());
    return ObjectId.parseTable(reference.name())
        .filter(table -> reference.type() == null && described.test(table))
        .map(table -> new LineageRef(
            Urns.ofColumn(unwrapped(table).toString(), reference.column()),
            written.column(),
            written.namesColumn(),
            written.line()))
        .orElse(written);
  }

  public Optional<SchemaWrapper> wrapper() {
    return wrapper;
  }

  /** Whether it is a catalog that this target shares with others, and so leaves as it is. */
  public boolean isShared(ObjectId id) {
    return id.kind() == ObjectKind.CATALOG && wrapper.isPresent();
  }

  public String env() {
    return layout.env();
  }

  /** A schema is often named for the layer or domain of its tables, and states neither. */
  private @Nullable String schemaTemplateFor(AssetHeader asset) {
    if (takesOwnSchema()) {
      return asset.layer() == null ? null : asset.layer().label();
    }
    String template = layout.schema();
    if (template == null || asset.kind() != AssetHeader.Kind.SCHEMA) {
      return template;
    }
    String name = fill(asset.name(), asset);
    String env = Pattern.quote(layout.env());
    if (name.matches("(?i)(.*[_.-])?" + env + "([_.-].*)?")) {
      return template;
    }
    return template
        .replace("{domain}", name)
        .replace("{layer}", Layer.labelled(name) == null ? "{layer}" : name);
  }

  /**
   * Where the tables of {@code sales} go to {@code dev_sales}, so does its description:
   * {@code sales} may be prod's.
   */
  private String spelledForEnv(String name, Supplier<String> ofTables) {
    try {
      String schema = ofTables.get();
      boolean sameWithEnv = Stream.of("_", "-", ".")
          .flatMap(joint -> Stream.of(layout.env() + joint + name, name + joint + layout.env()))
          .anyMatch(schema::equalsIgnoreCase);
      return sameWithEnv ? schema : name;
    } catch (InvalidInputException noTableHasAPlaceHere) {
      return name;
    }
  }

  /** A warning if the asset's servers look meant to place it, and do not. */
  public Optional<Problem> doubtAbout(AssetHeader asset) {
    return isSettled(asset)
        ? Optional.empty()
        : ServerChoice.among(asset.placement().servers(), layout).warning(asset);
  }

  /** Whether no server could change where the asset lives. */
  private static boolean isSettled(AssetHeader asset) {
    Placement.Place stated = asset.placement().stated();
    return asset.placement().servers().isEmpty() || (stated != null && stated.catalog() != null);
  }

  /** The asset's table, unless it has none or that lies outside the target's catalog. */
  public Optional<ObjectId> tryPlaceInsideTarget(AssetHeader asset) {
    try {
      ObjectId table = place(asset);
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
  public Map<String, String> placeholdersIn(ObjectId table) {
    Map<String, String> values = new HashMap<>();
    match(
        requireNonNullElse(layout.schema(), "")
            .replace(Layout.OWN_SCHEMA, unwrapped(table).schema()),
        table.schema(),
        values);
    if (takesOwnSchema()) {
      match("{layer}", unwrapped(table).schema(), values);
    }
    match(layout.catalog(), table.catalog(), values);
    return values;
  }

  /** An object's name or, where schemas vary by env, a guess such as {@code {env}_sales}. */
  public String nameForEveryEnv(ObjectId id) {
    String template = requireNonNullElse(layout.schema(), "");
    if (id.kind() != ObjectKind.SCHEMA || takesOwnSchema() || !template.contains("{env}")) {
      return unwrapped(id).name();
    }
    Map<String, String> values = placeholdersIn(id);
    return PLACEHOLDER
        .matcher(template)
        .replaceAll(
            match -> Matcher.quoteReplacement(values.getOrDefault(match.group(1), match.group())));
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

  public Optional<ObjectId> tryPlace(AssetHeader asset) {
    try {
      return Optional.of(place(asset));
    } catch (InvalidInputException hasNoPlaceOnThisTarget) {
      return Optional.empty();
    }
  }

  /**
   * Refuses a table outside the catalog that the target names, so that dev cannot write to prod.
   */
  public void requireInsideTarget(AssetHeader asset, ObjectId table) {
    if (layout.catalog() == null) {
      return;
    }
    String catalog = fill(layout.catalog(), asset);
    if (!catalog.equalsIgnoreCase(table.catalog())) {
      throw new InvalidInputException(Problem.error(
          asset.at(),
          "'%s' resolves to %s, outside the target's catalog '%s'"
              .formatted(asset.name(), table, catalog),
          "drop the catalog from the contract, push it to the target that has that catalog, or add '%s' to this target's 'exclude'"
              .formatted(table.kind().isContainer() ? table.as(ObjectKind.LISTING) : table)));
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
      Placement.@Nullable Place served,
      String what,
      Function<Placement.Place, @Nullable String> part,
      @Nullable String template) {
    Placement placement = asset.placement();
    String stated = placement.stated() == null ? null : part.apply(placement.stated());
    if (stated != null) {
      return fill(stated, asset);
    }
    String value = served == null ? null : part.apply(served);
    if (served != null && value != null) {
      return Variables.expandName(value, environment, asset.at().atLine(served.line()));
    }
    String qualifier = placement.qualifier() == null ? null : part.apply(placement.qualifier());
    if (qualifier != null) {
      return qualifier;
    }
    if (template == null) {
      throw new InvalidInputException(Problem.error(
          asset.at(),
          "nothing says which %s holds '%s'".formatted(what, asset.name()),
          what.equals("schema") && takesOwnSchema()
              ? "set kiri.target_schema or kiri.layer in the contract, for the target's '%s'"
                  .formatted(layout.schema())
              : "set '%s' on the target in kiri.yml, or kiri.target_schema in the contract"
                  .formatted(what)));
    }
    return fill(template, asset);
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
