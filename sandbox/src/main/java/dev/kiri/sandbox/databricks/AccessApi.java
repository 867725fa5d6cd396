package dev.kiri.sandbox.databricks;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Grants and policies. A caller who does not oversee an object is shown a part, and not told so.
 */
record AccessApi(Metastore metastore, Paging paging, Set<Quirk> quirks) {
  private static final int GRANTS_A_PAGE = 150;
  private static final int POLICIES_A_PAGE = 20;

  void addTo(Routes routes) {
    String get = "GET " + Routes.UC;
    routes.add(
        get + "/permissions/*/*",
        exchange -> permissions(exchange, false),
        "principal",
        "max_results",
        "page_token");
    routes.add(
        get + "/effective-permissions/*/*",
        exchange -> permissions(exchange, true),
        "principal",
        "max_results",
        "page_token");
    routes.add(
        get + "/policies/*/*", this::policies, "include_inherited", "max_results", "page_token");
  }

  /** Lists grants only: what an owner may do as the owner does not show. */
  private Reply permissions(Exchange exchange, boolean effective) {
    int size = Paging.number(exchange.call().query().getOrDefault("max_results", "0"));
    if (size > 0 && size < GRANTS_A_PAGE) {
      throw ApiError.invalid("max_results must be 0, or at least " + GRANTS_A_PAGE + ".");
    }
    StoredSecurable securable = securable(exchange);
    Principal caller = exchange.caller();
    String asked = exchange.call().query().get("principal");
    boolean showsAll = oversees(caller, securable);
    Map<String, ObjectNode> assignments = new TreeMap<>();
    securable
        .effectiveGrants()
        .filter(grant -> effective || grant.on().equals(securable))
        .filter(grant -> showsAll || caller.actsAs(grant.principal()))
        .filter(grant -> asked == null || metastore.principal(asked).actsAs(grant.principal()))
        .forEach(grant -> {
          ArrayNode privileges = assignments
              .computeIfAbsent(grant.principal(), name -> Reply.object().put("principal", name))
              .withArrayProperty("privileges");
          if (!effective) {
            privileges.add(grant.privilege().name());
            return;
          }
          ObjectNode privilege =
              privileges.addObject().put("privilege", grant.privilege().name());
          if (!grant.on().equals(securable)) {
            privilege
                .put("inherited_from_type", grant.on().type.toUpperCase(Locale.ROOT))
                .put("inherited_from_name", grant.on().fullName());
          }
        });
    return paging.page(
        exchange,
        "privilege_assignments",
        List.copyOf(assignments.values()),
        GRANTS_A_PAGE,
        Optional::of);
  }

  private Reply policies(Exchange exchange) {
    if (quirks.contains(Quirk.NO_POLICY_API)) {
      return Reply.error(
          404, "ENDPOINT_NOT_FOUND", "No API found for 'GET /unity-catalog/policies'");
    }
    StoredSecurable securable = securable(exchange);
    List<JsonNode> policies = (exchange.flag("include_inherited")
            ? andOutwards(securable)
            : Stream.of(securable))
        .filter(on -> oversees(exchange.caller(), securable))
        .flatMap(on -> on.policies.stream().map(policy -> policy.toJson(on)))
        .toList();
    return paging.page(exchange, "policies", policies, POLICIES_A_PAGE, Optional::of);
  }

  private boolean oversees(Principal caller, StoredSecurable securable) {
    return andOutwards(securable)
        .anyMatch(on ->
            on.allows(caller, Privilege.MANAGE) || on.allows(caller, Privilege.READ_METADATA));
  }

  private Stream<StoredSecurable> andOutwards(StoredSecurable securable) {
    return Stream.concat(
        Stream.of(securable),
        securable.equals(metastore)
            ? Stream.empty()
            : andOutwards(requireNonNullElse(securable.parent, metastore)));
  }

  private StoredSecurable securable(Exchange exchange) {
    StoredSecurable securable = securable(exchange.segment(0), exchange.segment(1));
    if (securable.parent != null) {
      securable.parent.requireVisible(exchange.caller());
    }
    return securable;
  }

  private StoredSecurable securable(String type, String name) {
    if (type.equalsIgnoreCase("model")) {
      throw ApiError.invalid("Invalid securable type: " + type);
    }
    if (type.equalsIgnoreCase("external_metadata")) {
      return metastore.externalMetadata(name);
    }
    if (!type.equalsIgnoreCase("metastore")) {
      return metastore.securable(type, name);
    }
    if (!name.equals(metastore.name)) {
      throw ApiError.missing("METASTORE_DOES_NOT_EXIST", "Metastore '" + name + "'");
    }
    return metastore;
  }
}
