package dev.kiri.sandbox.databricks;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Something with an owner and grants. A grant reaches down to children, and ownership does not. */
public class StoredSecurable {
  /** One privilege of one principal, and where it was granted. */
  record Grant(String principal, Privilege privilege, StoredSecurable on) {}

  private static final Pattern NAME = Pattern.compile("[^. /\\p{Cntrl}]{1,255}");

  final String type;
  final String name;
  final @Nullable StoredSecurable parent;
  volatile String owner;
  String comment = "";
  Map<String, String> tags = Map.of();
  volatile List<SeedPolicy> policies = List.of();
  private volatile List<Grant> grants = List.of();

  StoredSecurable(String type, String name, @Nullable StoredSecurable parent, String owner) {
    this.type = type;
    this.name = name;
    this.parent = parent;
    this.owner = owner;
  }

  /** The name as it is stored, if it is a legal one. */
  static String legalName(String name) {
    if (!NAME.matcher(name).matches()) {
      throw ApiError.invalid("\"" + name + "\" is not a valid name.");
    }
    return fold(name);
  }

  static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  public final synchronized void grant(String principal, Privilege... privileges) {
    grants = Stream.concat(
            grants.stream(), Stream.of(privileges).map(each -> new Grant(principal, each, this)))
        .distinct()
        .toList();
  }

  public final synchronized void revoke(String principal, Privilege... privileges) {
    grants = grants.stream()
        .filter(grant -> !(grant.principal().equals(principal)
            && List.of(privileges).contains(grant.privilege())))
        .toList();
  }

  /** In place of any of the same name. */
  public final synchronized void addPolicy(SeedPolicy policy) {
    dropPolicy(policy.name());
    policies = Stream.concat(policies.stream(), Stream.of(policy)).toList();
  }

  public final synchronized void dropPolicy(String policy) {
    policies = policies.stream().filter(each -> !each.name().equals(policy)).toList();
  }

  public final void setOwner(String principal) {
    owner = principal;
  }

  final String fullName() {
    return parent == null ? name : parent.fullName() + "." + name;
  }

  final Stream<Grant> effectiveGrants() {
    return parent == null
        ? grants.stream()
        : Stream.concat(grants.stream(), parent.effectiveGrants());
  }

  final boolean ownedBy(Principal caller) {
    return caller.admin() || caller.actsAs(owner);
  }

  final boolean allows(Principal caller, Privilege privilege) {
    return ownedBy(caller)
        || effectiveGrants()
            .anyMatch(grant -> caller.actsAs(grant.principal())
                && (grant.privilege() == privilege
                    || (grant.privilege() == Privilege.ALL_PRIVILEGES
                        && privilege != Privilege.MANAGE
                        && privilege != Privilege.READ_METADATA)));
  }

  /** Why the caller cannot see it, if so. */
  Optional<ApiError> barrier(Principal caller) {
    Optional<ApiError> above = parent == null ? Optional.empty() : parent.barrier(caller);
    return above.or(() -> switch (type) {
      case "Catalog" -> lack(caller, Privilege.USE_CATALOG);
      case "Schema" -> lack(caller, Privilege.USE_SCHEMA);
      case "Table" -> lack(caller, Privilege.SELECT);
      case "Volume" -> lack(caller, Privilege.READ_VOLUME);
      case "Model" -> lack(caller, Privilege.EXECUTE);
      default -> Optional.empty();
    });
  }

  final boolean visibleTo(Principal caller) {
    return barrier(caller).isEmpty();
  }

  final void requireVisible(Principal caller) {
    barrier(caller).ifPresent(error -> {
      throw error;
    });
  }

  final void require(Principal caller, Privilege privilege) {
    requireVisible(caller);
    lack(caller, privilege).ifPresent(error -> {
      throw error;
    });
  }

  final void requireOwner(Principal caller) {
    requireVisible(caller);
    if (!ownedBy(caller)) {
      throw ApiError.denied("User is not an owner of %s '%s'.".formatted(type, fullName()));
    }
  }

  final ApiError refusal(Privilege privilege) {
    return ApiError.denied(
        "User does not have %s on %s '%s'.".formatted(privilege.sql(), type, fullName()));
  }

  private Optional<ApiError> lack(Principal caller, Privilege privilege) {
    return allows(caller, privilege) ? Optional.empty() : Optional.of(refusal(privilege));
  }
}
