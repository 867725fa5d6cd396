package dev.kiri.contracts.config;

import static dev.kiri.contracts.yaml.Problems.quote;
import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Suggestions;
import dev.kiri.contracts.yaml.Field;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one entry of {@code targets}. */
final class TargetReader {
  private static final List<String> KEYS = List.of(
      "type",
      "host",
      "token",
      "profile",
      "warehouse_id",
      "warehouse",
      "client_id",
      "client_secret",
      "scope",
      "oauth_url",
      "env",
      "catalog",
      "schema",
      "exclude",
      "manage",
      "inherited_tags",
      "concurrency",
      "allow_http");
  private static final List<String> PLACEHOLDERS = List.of("{env}", "{domain}", "{layer}");
  private static final Pattern BRACES = Pattern.compile("\\{[^{}]*}|[{}]");

  static final int DEFAULT_CONCURRENCY = 8;
  private static final int MAX_CONCURRENCY = 64;

  private final Field target;
  private final TargetValues values;

  /** Without an environment it checks only what is written. */
  TargetReader(Field target, @Nullable Map<String, String> environment) {
    this.target = target;
    this.values = new TargetValues(target, environment);
  }

  /** Meaningful only if no error was recorded. */
  TargetConfig read() {
    Settings.allowOnly(target, KEYS);
    TargetConfig.Type type = type();
    return config(
        requireNonNullElse(type, TargetConfig.Type.UNITY_OSS),
        new ConnectionReader(values, type).read());
  }

  /** Takes what only a connection needs from a reader whose problems are ignored. */
  TargetConfig readOffline(TargetReader lenient) {
    TargetConfig online = lenient.read();
    String warehouse = target.get("warehouse_id").isPresent()
        ? requireNonNullElse(online.warehouseId(), "unknown")
        : null;
    return config(
        online.type(),
        new ConnectionReader.Connection(online.host(), null, null, null, warehouse, null, false));
  }

  private TargetConfig config(TargetConfig.Type type, ConnectionReader.Connection connection) {
    return new TargetConfig(
        target.name(),
        type,
        connection.host(),
        connection.workspaceId(),
        connection.token(),
        connection.profile(),
        connection.warehouseId(),
        connection.iceberg(),
        layout(),
        exclude(),
        manage(),
        values.flag("inherited_tags", true),
        concurrency(),
        connection.allowHttp());
  }

  Layout layout() {
    Field field = target.get("env");
    String env = requireNonNullElse(values.notEmpty(field), target.name());
    if (field.isPresent()) {
      Settings.checkMarkPart(field, "'env'", requireNonNullElse(values.value(field), ""));
    } else {
      Settings.checkMarkPart(target, "the target's name, which is its default 'env',", env);
    }
    TargetConfig.Type platform = Stream.of(TargetConfig.Type.values())
        .filter(type -> type.label().equalsIgnoreCase(target.get("type").text()))
        .findFirst()
        .orElse(TargetConfig.Type.UNITY_OSS);
    if (platform != TargetConfig.Type.ICEBERG) {
      return new Layout(platform, env, template("catalog", false), template("schema", false));
    }
    // An Iceberg warehouse is one catalog without a name of its own, and its namespaces nest.
    String catalog =
        requireNonNullElse(template("catalog", false), target.name().replace('.', '_'));
    if (catalog.contains("{domain}") || catalog.contains("{layer}")) {
      target
          .get("catalog")
          .error("an Iceberg target is one catalog", "put {domain} and {layer} in 'schema'");
    }
    return new Layout(platform, env, catalog, template("schema", true));
  }

  private TargetConfig.@Nullable Type type() {
    Field field = target.get("type");
    String typed = field.text();
    if (typed == null) {
      field.error(
          "target " + quote(target.name()) + " has no 'type'",
          "add 'type: databricks', 'type: unity-oss' or 'type: iceberg'");
      return null;
    }
    return choice(
        field, typed, TargetConfig.Type.values(), TargetConfig.Type::label, "target type");
  }

  private @Nullable String template(String key, boolean nests) {
    Field field = target.get(key);
    String template = values.notEmpty(field);
    if (template == null) {
      return null;
    }
    Matcher braces = BRACES.matcher(template);
    while (braces.find()) {
      if (!PLACEHOLDERS.contains(braces.group())) {
        field.error(
            "unknown placeholder " + quote(braces.group()) + " in " + quote(key),
            Suggestions.fix(braces.group(), PLACEHOLDERS));
      }
    }
    if (template.contains(".") && !nests) {
      field.error(
          quote(key) + " holds a dot", "name the catalog and the schema under their own keys");
    }
    return template;
  }

  private List<String> exclude() {
    Field field = target.get("exclude");
    return field.texts().stream()
        .map(pattern -> values.expand(field, pattern.value()))
        .filter(pattern -> pattern != null && !pattern.isEmpty())
        .toList();
  }

  private Set<Aspect> manage() {
    Field field = target.get("manage");
    Set<Aspect> aspects =
        field.isPresent() ? EnumSet.noneOf(Aspect.class) : EnumSet.allOf(Aspect.class);
    if (field.isPresent() && field.texts().isEmpty()) {
      field.error("'manage' names nothing", "list what kiri manages, or remove the key");
    }
    for (Stated typed : field.texts()) {
      Aspect aspect =
          choice(field, typed.value(), Aspect.values(), Aspect::label, "'manage' entry");
      if (aspect != null) {
        aspects.add(aspect);
      }
    }
    return Collections.unmodifiableSet(aspects);
  }

  private int concurrency() {
    Field field = target.get("concurrency");
    String text = values.optional(field);
    if (text == null) {
      return DEFAULT_CONCURRENCY;
    }
    int number = text.matches("\\d{1,2}") ? Integer.parseInt(text) : 0;
    if (number < 1 || number > MAX_CONCURRENCY) {
      field.error("'concurrency' is out of range", "write a whole number from 1 to 64");
    }
    return number;
  }

  private static <E extends Enum<E>> @Nullable E choice(
      Field field, String typed, E[] choices, Function<E, String> label, String what) {
    List<String> labels = Arrays.stream(choices).map(label).toList();
    int index = labels.indexOf(typed.toLowerCase(Locale.ROOT));
    if (index < 0) {
      field.error("unknown " + what + " " + quote(typed), Suggestions.fix(typed, labels));
      return null;
    }
    return choices[index];
  }
}
