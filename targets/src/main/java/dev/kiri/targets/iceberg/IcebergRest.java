package dev.kiri.targets.iceberg;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.naming.DottedPath;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.TargetException;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.executor.work.Lazy;
import dev.kiri.targets.http.Api;
import dev.kiri.targets.http.ApiResponse;
import dev.kiri.targets.http.Credentials;
import dev.kiri.targets.http.HttpSettings;
import dev.kiri.targets.http.Pages;
import dev.kiri.targets.http.ReplyFields;
import dev.kiri.targets.http.Urls;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The REST catalog's paths and listings. A namespace is named by its levels joined with dots, and
 * all of them sit in one catalog that the target names.
 */
final class IcebergRest implements AutoCloseable {

  private static final int DEEPEST_NAMESPACE = 64;

  /** What the server's configuration says about paths. */
  record Routes(String base, String separator) {
    static final Routes STANDARD = new Routes("/v1", "%1F");

    String namespace(String schema) {
      return base + "/namespaces/" + encoded(schema);
    }

    String encoded(String schema) {
      return levelsOf(schema).map(Urls::encode).collect(joining(separator));
    }

    String table(ObjectId name) {
      return namespace(name.schema()) + "/tables/" + Urls.encode(name.name());
    }
  }

  private final Api api;
  private final Pages pages;
  private final String catalog;
  private final boolean pulls;
  private final Lazy<Routes> routes;

  /** The refusal for each namespace whose children may not be listed. */
  private final Map<String, ApiResponse> closed = new ConcurrentHashMap<>();

  IcebergRest(TargetScope scope, HttpSettings settings) {
    TargetConfig config = scope.config();
    IcebergSettings iceberg = (IcebergSettings) config.settings();
    String host = requireNonNull(config.host());
    this.api = new Api(
        host,
        iceberg.client() == null
            ? Credentials.bearer(config.token())
            : new ClientCredentials(iceberg.client(), host, settings),
        settings);
    this.pages = new Pages(api, "pageToken", "next-page-token");
    this.pulls = scope.purpose() == TargetScope.Purpose.PULL;
    this.catalog = requireNonNull(config.layout().catalog())
        .replace("{env}", config.layout().env());
    this.routes = new Lazy<>(() -> readRoutes(iceberg.tenant()));
  }

  Api api() {
    return api;
  }

  String catalog() {
    return catalog;
  }

  Routes routes() {
    return routes.get();
  }

  /** Every namespace, at any depth. */
  List<String> namespaces(String inCatalog) {
    Set<String> found = new TreeSet<>();
    if (inCatalog.equals(catalog)) {
      addChildren("", found);
    }
    return List.copyOf(found);
  }

  /**
   * A namespace that hides its children fails here, so that it alone counts as unread and can be
   * excluded.
   */
  void forEachTable(String schema, Consumer<String> action) {
    String path = routes().namespace(schema) + "/tables";
    pages.follow(
        path,
        api.get(path).ifPresent(),
        "identifiers",
        table -> action.accept(new ReplyFields("a table", table).text("name")));
    ApiResponse refusal = closed.get(schema);
    if (refusal != null) {
      throw TargetException.forbidden(refusal.description());
    }
  }

  /**
   * Empty also for a table of another format, unless a contract describes it: then it may be a view
   * too.
   */
  Optional<TableMetadata> table(ObjectId name, boolean described) {
    // A busy table has thousands of snapshots, and only a pull is worth those that nothing points
    // to.
    ApiResponse answer =
        api.get(routes().table(name) + (pulls && !described ? "" : "?snapshots=refs"));
    // Databricks lists its Delta tables and views too, and then refuses to load them.
    if (answer.status() == 400
        && answer.description().contains("is not an Iceberg compatible table")) {
      if (described) {
        throw new TargetException(
            TargetException.Reason.UNSUPPORTED,
            "the catalog lists it, but not as an Iceberg table; use a target of the catalog's own type, or add it to 'exclude'");
      }
      return Optional.empty();
    }
    Optional<TableMetadata> table = answer.ifPresent().map(body -> TableMetadata.table(name, body));
    return described ? table.or(() -> view(name)) : table;
  }

  /** A server without views has no such route, and answers in many ways. */
  private Optional<TableMetadata> view(ObjectId name) {
    ApiResponse answer =
        api.get(routes().namespace(name.schema()) + "/views/" + Urls.encode(name.name()));
    return Set.of(400, 404, 405, 406, 501).contains(answer.status())
        ? Optional.empty()
        : Optional.of(TableMetadata.view(name, answer.orThrow()));
  }

  private void addChildren(String parent, Set<String> found) {
    if (levelsOf(parent).count() > DEEPEST_NAMESPACE) {
      throw TargetException.failed(
          "namespaces nest over %s levels deep".formatted(DEEPEST_NAMESPACE));
    }
    String path = routes().base() + "/namespaces"
        + (parent.isEmpty() ? "" : "?parent=" + routes().encoded(parent));
    ApiResponse first = api.get(path);
    if (first.status() == 403 && !parent.isEmpty()) {
      closed.put(parent, first);
      return;
    }
    // A catalog without nesting, such as Glue, may refuse the parameter.
    if (first.status() == 400 && !parent.isEmpty()) {
      return;
    }
    List<String> children = new ArrayList<>();
    Optional<JsonNode> page = parent.isEmpty() ? Optional.of(first.orThrow()) : first.ifPresent();
    pages.follow(path, page, "namespaces", levels -> children.add(nameOf(levels)));
    // A server without nesting may ignore the parent and repeat the top level.
    for (String child : children) {
      if (!child.isEmpty() && found.add(child)) {
        addChildren(child, found);
      }
    }
  }

  /**
   * Any other address that the configuration offers is ignored: credentials belong to the target's
   * host.
   */
  private Routes readRoutes(@Nullable String warehouse) {
    JsonNode config = api.get(
            warehouse == null ? "/v1/config" : Urls.withQuery("/v1/config", "warehouse", warehouse))
        .orThrow();
    BinaryOperator<String> setting = (key, fallback) -> config
        .path("overrides")
        .path(key)
        .asText(config.path("defaults").path(key).asText(fallback));
    String prefix = setting.apply("prefix", "").replaceAll("^/+|/+$", "");
    return new Routes(
        Routes.STANDARD.base() + (prefix.isEmpty() ? "" : "/" + prefix),
        setting.apply("namespace-separator", Routes.STANDARD.separator()));
  }

  private static String nameOf(JsonNode levels) {
    if (!levels.isArray() || !levels.valueStream().allMatch(JsonNode::isTextual)) {
      throw TargetException.failed("the catalog listed a namespace that is no list of names");
    }
    return DottedPath.join(levels.valueStream().map(JsonNode::asText).toList());
  }

  private static Stream<String> levelsOf(String schema) {
    return DottedPath.split(schema).stream();
  }

  @Override
  public void close() {
    api.close();
  }
}
