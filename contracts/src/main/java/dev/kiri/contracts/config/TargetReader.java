package dev.kiri.contracts.config;

import static dev.kiri.contracts.yaml.Problems.quote;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Suggestions;
import dev.kiri.contracts.yaml.Field;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one entry of {@code targets}. */
record TargetReader(Field target, TargetValues values, List<TargetType> types) {

  private static final List<String> CONNECTION_KEYS = List.of("type", "host", "token");
  private static final List<String> OTHER_KEYS = List.of(
      "env",
      "catalog",
      "schema",
      "exclude",
      "manage",
      "inherited_tags",
      "concurrency",
      "allow_http");

  private static final List<String> IN_CATALOG = List.of("{env}", "{domain}", "{layer}");
  private static final List<String> IN_SCHEMA =
      List.of("{env}", "{domain}", "{layer}", Layout.OWN_SCHEMA);

  private static final int MAX_CONCURRENCY = 64;

  TargetReader(TargetValues values, List<TargetType> types) {
    this(values.target(), values, types);
  }

  /** Meaningful only if no error was recorded. */
  TargetConfig read() {
    List<String> ownKeys = types.stream().flatMap(type -> type.keys().stream()).toList();
    target.allowOnly(
        Stream.of(CONNECTION_KEYS, ownKeys, OTHER_KEYS).flatMap(List::stream).toList());
    TargetType type = type();
    Host host = host(type);
    Secret token = values.secret("token");
    boolean allowHttp = values.allowsHttp();
    TargetSettings settings = type == null ? TargetSettings.NONE : settings(type, host);
    boolean sendsCredentials =
        token != null || settings.hasCredentials() || (type != null && type.findsOwnLogin());
    if (values.environment() != null
        && host != null
        && host.exposed()
        && sendsCredentials
        && !allowHttp) {
      target
          .get("host")
          .error(
              "credentials would go to this host over plain HTTP",
              "use https://, or set 'allow_http: true' if the network is trusted");
    }
    return config(host == null ? null : host.url(), token, settings, allowHttp);
  }

  /** Takes what only a connection needs from a reading whose problems were ignored. */
  TargetConfig readOffline(TargetConfig lenient) {
    return config(lenient.host(), null, lenient.settings(), false);
  }

  private TargetConfig config(
      @Nullable String host, @Nullable Secret token, TargetSettings settings, boolean allowHttp) {
    return new TargetConfig(
        target.name(),
        host,
        token,
        settings,
        layout(),
        exclude(),
        manage(),
        values.flag("inherited_tags", true),
        concurrency(),
        allowHttp);
  }

  private @Nullable TargetType type() {
    Field field = target.get("type");
    String typed = field.text();
    if (typed == null) {
      field.error(
          "target " + quote(target.name()) + " has no 'type'",
          types.stream()
              .map(type -> quote("type: " + type.label()))
              .collect(joining(" or ", "add ", "")));
      return null;
    }
    return choice(field, typed, types, TargetType::label, "target type");
  }

  /** No message repeats it, since it could hold a secret. */
  private @Nullable Host host(@Nullable TargetType type) {
    Field field = target.get("host");
    String text = values.value(field);
    if ((field.text() + text).contains("@")) {
      field.error(
          "'host' holds a user name or password",
          "remove it, and pass the credential as 'token: ${VARIABLE}'");
      return null;
    }
    boolean absent = field.text() == null || "".equals(text);
    if (absent && type != null && !type.findsOwnLogin()) {
      field.error(
          "target " + quote(target.name()) + " has no 'host'",
          "give the server's URL, such as http://127.0.0.1:8080");
    }
    if (absent || text == null || type == null) {
      return null;
    }
    Host host = type.parseHost(text);
    if (host == null) {
      field.error(
          "'host' is not the URL of a server",
          "write https://<name>[:<port>] or http://<name>[:<port>], with no query");
    }
    return host;
  }

  private TargetSettings settings(TargetType type, @Nullable Host host) {
    for (TargetType owner : types) {
      for (String key : owner.keys()) {
        Field field = target.get(key);
        if (field.isPresent() && !type.keys().contains(key)) {
          Optional<String> meant =
              type.keys().stream().filter(own -> own.startsWith(key)).findFirst();
          field.error(
              quote(key) + " applies only to a target of type " + owner.label(),
              meant.map("did you mean '%s'?"::formatted).orElse("remove it"));
        }
      }
    }
    return type.readSettings(values, host);
  }

  Layout layout() {
    Field field = target.get("env");
    String env = requireNonNullElse(values.notEmpty(field), target.name());
    if (field.isPresent()) {
      Project.checkMarkPart(field, "'env'", requireNonNullElse(values.value(field), ""));
    } else {
      Project.checkMarkPart(target, "the target's name, which is its default 'env',", env);
    }
    TargetType platform = types.stream()
        .filter(type -> type.label().equalsIgnoreCase(target.get("type").text()))
        .findFirst()
        .orElse(types.get(0));
    if (!platform.isOneCatalog()) {
      return new Layout(platform, env, template("catalog", false), template("schema", false));
    }

    String catalog =
        requireNonNullElse(template("catalog", false), target.name().replace('.', '_'));
    if (catalog.contains("{domain}") || catalog.contains("{layer}")) {
      target
          .get("catalog")
          .error(
              "a target of type %s is one catalog".formatted(platform.label()),
              "put {domain} and {layer} in 'schema'");
    }
    return new Layout(platform, env, catalog, template("schema", true));
  }

  private @Nullable String template(String key, boolean nests) {
    Field field = target.get(key);
    String template = values.notEmpty(field);
    if (template == null) {
      return null;
    }
    Placeholders.allowOnly(key.equals("schema") ? IN_SCHEMA : IN_CATALOG, template, field);
    if (template.indexOf(Layout.OWN_SCHEMA) != template.lastIndexOf(Layout.OWN_SCHEMA)) {
      field.error(quote(key) + " holds {schema} twice", "keep one");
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
          choice(field, typed.value(), List.of(Aspect.values()), Aspect::label, "'manage' entry");
      if (aspect != null) {
        aspects.add(aspect);
      }
    }
    return Collections.unmodifiableSet(aspects);
  }

  private int concurrency() {
    Field field = target.get("concurrency");
    String text = values.optional("concurrency");
    if (text == null) {
      return TargetConfig.DEFAULT_CONCURRENCY;
    }
    int number = text.matches("\\d{1,2}") ? Integer.parseInt(text) : 0;
    if (number < 1 || number > MAX_CONCURRENCY) {
      field.error("'concurrency' is out of range", "write a whole number from 1 to 64");
    }
    return number;
  }

  private static <E> @Nullable E choice(
      Field field, String typed, List<E> choices, Function<E, String> label, String what) {
    List<String> labels = choices.stream().map(label).toList();
    int index = labels.indexOf(typed.toLowerCase(Locale.ROOT));
    if (index < 0) {
      field.error("unknown " + what + " " + quote(typed), Suggestions.fix(typed, labels));
      return null;
    }
    return choices.get(index);
  }
}
