package dev.kiri.targets.databricks;

import dev.kiri.contracts.naming.Names;
import dev.kiri.targets.http.Api;
import dev.kiri.targets.http.ReplyFields;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The principal that kiri is signed in as.
 *
 * @param identities its own name and its groups', folded
 */
record Caller(String name, Set<String> identities) {
  static final String PATH = "/api/2.0/preview/scim/v2/Me";

  private static final String EVERYONE = "account users";
  private static final Pattern USER_OR_APPLICATION =
      Pattern.compile(".+@.+|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  static Caller read(Api api) {
    ReplyFields me = new ReplyFields("the signed-in user", api.get(PATH).orThrow());
    String name = me.text("userName");
    return new Caller(
        name,
        Stream.concat(
                Stream.of(name, EVERYONE),
                me.objects("groups").stream().map(group -> group.textOrEmpty("display")))
            .filter(identity -> !identity.isEmpty())
            .map(Names::fold)
            .collect(Collectors.toSet()));
  }

  boolean actsAs(String principal) {
    return identities.contains(Names.fold(principal));
  }

  /** The workspace may list only the groups that it is directly in, and not those around them. */
  boolean mayActAs(String principal) {
    boolean isInAGroup = !Set.of(Names.fold(name), EVERYONE).containsAll(identities);
    return actsAs(principal)
        || (isInAGroup && !USER_OR_APPLICATION.matcher(principal).matches());
  }
}
