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
import org.jspecify.annotations.Nullable;

/**
 * Reads one entry of {@code targets}. Without an environment it checks what is written and passes
 * over values that hold variables. No message repeats a host or a token.
 */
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
  private static final Pattern ONLY_A_REFERENCE =
      Pattern.compile("\\$\\{[A-Za-z_]\\w*(:-(\\$\\{[A-Za-z_]\\w*(:-)?})?)?}");
  private static final Pattern HEADER_TEXT = Pattern.compile("[ -~]*");
  static final int DEFAULT_CONCURRENCY = 8;
  private static final int MAX_CONCURRENCY = 64;

  private final Field target;
  private final @Nullable Map<String, String> environment;

  TargetReader(Field target, @Nullable Map<String, String> environment) {
    this.target = target;
    this.environment = environment;
  }

  /** Meaningful only if no error was recorded. */
  TargetConfig read() {
    Settings.allowOnly(target, KEYS);
    TargetConfig.Type type = type();
    Host host = host(type);
    Secret token = secret("token");
    boolean allowHttp = flag("allow_http", false);
    TargetConfig.Iceberg iceberg = iceberg(type, token, allowHttp);
    boolean sendsCredentials =
        token != null || iceberg.client() != null || type == TargetConfig.Type.DATABRICKS;
    if (environment != null && host != null && host.exposed() && sendsCredentials && !allowHttp) {
      target
          .get("host")
          .error(
              "credentials would go to this host over plain HTTP",
              "use https://, or set 'allow_http: true' if the network is trusted");
    }
    return new TargetConfig(
        target.name(),
        target.at(),
        requireNonNullElse(type, TargetConfig.Type.UNITY_OSS),
        host == null ? null : host.url(),
        token,
        optional(only(TargetConfig.Type.DATABRICKS, "profile", type)),
        optional(only(TargetConfig.Type.DATABRICKS, "warehouse_id", type)),
        type == TargetConfig.Type.ICEBERG ? iceberg : null,
        layout(),
        exclude(),
        manage(),
        flag("inherited_tags", true),
        concurrency(),
        allowHttp);
  }

  /** Takes what only a connection needs from a reader whose problems are ignored. */
  TargetConfig readOffline(TargetReader lenient) {
    TargetConfig connection = lenient.read();
    String warehouse = target.get("warehouse_id").isPresent()
        ? requireNonNullElse(connection.warehouseId(), "unknown")
        : null;
    return new TargetConfig(
        target.name(),
        target.at(),
        connection.type(),
        connection.host(),
        null,
        null,
        warehouse,
        null,
        layout(),
        exclude(),
        manage(),
        flag("inherited_tags", true),
        concurrency(),
        false);
  }

  Layout layout() {
    Field field = target.get("env");
    String env = requireNonNullElse(notEmpty(field), target.name());
    if (field.isPresent()) {
      Settings.checkMarkPart(field, "'env'", requireNonNullElse(value(field), ""));
    } else {
      Settings.checkMarkPart(target, "the target's name, which is its default 'env',", env);
    }
    if (!TargetConfig.Type.ICEBERG.label().equalsIgnoreCase(target.get("type").text())) {
      return new Layout(env, template("catalog", false), template("schema", false));
    }
    // An Iceberg warehouse is one catalog without a name of its own, and its namespaces nest.
    String catalog =
        requireNonNullElse(template("catalog", false), target.name().replace('.', '_'));
    if (catalog.contains("{domain}") || catalog.contains("{layer}")) {
      target
          .get("catalog")
          .error("an Iceberg target is one catalog", "put {domain} and {layer} in 'schema'");
    }
    return new Layout(env, catalog, template("schema", true));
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
    return choice(field, typed, TargetConfig.Type.values(), "target type");
  }

  private @Nullable Host host(TargetConfig.@Nullable Type type) {
    Field field = target.get("host");
    String text = value(field);
    if ((field.text() + text).contains("@")) {
      field.error(
          "'host' holds a user name or password",
          "remove it, and pass the credential as 'token: ${VARIABLE}'");
      return null;
    }
    boolean absent = field.text() == null || "".equals(text);
    if (absent && type != null && type != TargetConfig.Type.DATABRICKS) {
      field.error(
          "target " + quote(target.name()) + " has no 'host'",
          "give the server's URL, such as http://127.0.0.1:8080");
    }
    if (absent || text == null || type == null) {
      return null;
    }
    Host host = Host.parse(text, type);
    if (host == null) {
      field.error(
          "'host' is not the URL of a server",
          "write https://<name>[:<port>] or http://<name>[:<port>], with no query");
    }
    return host;
  }

  private TargetConfig.Iceberg iceberg(
      TargetConfig.@Nullable Type type, @Nullable Secret token, boolean allowHttp) {
    Function<String, Field> own = key -> only(TargetConfig.Type.ICEBERG, key, type);
    String id = optional(own.apply("client_id"));
    Field secretField = own.apply("client_secret");
    Secret secret = secret("client_secret");
    String scope = requireNonNullElse(optional(own.apply("scope")), "catalog");
    Field urlField = own.apply("oauth_url");
    String url = optional(urlField);
    Host issuer = url == null ? null : Host.parse(url, TargetConfig.Type.ICEBERG);
    if (url != null && (issuer == null || (issuer.exposed() && !allowHttp))) {
      urlField.error(
          "'oauth_url' is no URL, or would take the secret over plain HTTP",
          "write https://<name>/<path>, with no query");
    }
    if (environment != null
        && ((id == null) != (secret == null) || (secret != null && token != null))) {
      secretField.error(
          "the target's credentials are incomplete or doubled",
          "give either 'token', or both 'client_id' and 'client_secret'");
    }
    return new TargetConfig.Iceberg(
        optional(own.apply("warehouse")),
        id == null || secret == null ? null : new TargetConfig.OauthClient(id, secret, scope, url));
  }

  private @Nullable Secret secret(String key) {
    Field field = target.get(key);
    String written = field.text();
    if (written != null && !ONLY_A_REFERENCE.matcher(written).matches()) {
      field.error(
          quote(key) + " holds a literal secret, where only a reference to a variable may stand",
          "write '" + key + ": ${VARIABLE}', and revoke the secret if it was ever committed");
      return null;
    }
    String token = optional(field);
    if (token != null && !HEADER_TEXT.matcher(token).matches()) {
      field.error(
          "the token holds a character that an HTTP header cannot carry",
          "set the variable to the token alone, on one line");
    }
    return token == null ? null : new Secret(token);
  }

  private Field only(TargetConfig.Type owner, String key, TargetConfig.@Nullable Type type) {
    Field field = target.get(key);
    if (field.isPresent() && type != null && type != owner) {
      field.error(
          quote(key) + " applies only to a target of type " + owner.label(),
          key.equals("warehouse") && type == TargetConfig.Type.DATABRICKS
              ? "did you mean 'warehouse_id'?"
              : "remove it");
    }
    return field;
  }

  private @Nullable String template(String key, boolean nests) {
    Field field = target.get(key);
    String template = notEmpty(field);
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
        .map(pattern -> expand(field, pattern.value()))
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
      Aspect aspect = choice(field, typed.value(), Aspect.values(), "'manage' entry");
      if (aspect != null) {
        aspects.add(aspect);
      }
    }
    return Collections.unmodifiableSet(aspects);
  }

  private int concurrency() {
    Field field = target.get("concurrency");
    String text = optional(field);
    if (text == null) {
      return DEFAULT_CONCURRENCY;
    }
    int number = text.matches("\\d{1,2}") ? Integer.parseInt(text) : 0;
    if (number < 1 || number > MAX_CONCURRENCY) {
      field.error("'concurrency' is out of range", "write a whole number from 1 to 64");
    }
    return number;
  }

  private boolean flag(String key, boolean fallback) {
    Field field = target.get(key);
    String text = optional(field);
    Boolean truth = text == null ? null : Field.truthOf(text);
    if (text != null && truth == null) {
      field.error(quote(key) + " is neither true nor false", "write true or false");
    }
    return requireNonNullElse(truth, fallback);
  }

  private static <E extends Enum<E>> @Nullable E choice(
      Field field, String typed, E[] choices, String what) {
    List<String> labels = Arrays.stream(choices)
        .map(choice -> choice.name().toLowerCase(Locale.ROOT).replace('_', '-'))
        .toList();
    int index = labels.indexOf(typed.toLowerCase(Locale.ROOT));
    if (index < 0) {
      field.error("unknown " + what + " " + quote(typed), Suggestions.fix(typed, labels));
      return null;
    }
    return choices[index];
  }

  /** An empty variable must not pass for "no catalog", which would widen the target's reach. */
  private @Nullable String notEmpty(Field field) {
    String text = value(field);
    if ("".equals(text)) {
      field.error(quote(field.name()) + " is empty", "give it a value, or remove the key");
    }
    return text;
  }

  private @Nullable String optional(Field field) {
    String text = value(field);
    return text == null || text.isEmpty() ? null : text;
  }

  private @Nullable String value(Field field) {
    String written = field.verbatim();
    return written == null ? null : expand(field, written);
  }

  private @Nullable String expand(Field field, String written) {
    if (Variables.outside(written).contains("${")) {
      field.error(
          quote(field.name()) + " holds a malformed variable", "write ${NAME} or ${NAME:-default}");
      return null;
    }
    if (environment == null) {
      return written.contains("${") ? null : written.strip();
    }
    try {
      return Variables.expand(written, environment).strip();
    } catch (Variables.UnsetException unset) {
      field.error(
          "target %s needs the environment variable %s, which is not set"
              .formatted(quote(target.name()), unset.name()),
          "set " + unset.name());
      return null;
    }
  }
}
