package dev.kiri.targets.databricks;

import dev.kiri.planner.observed.AccessPolicy;
import dev.kiri.planner.observed.Redaction;
import dev.kiri.targets.http.ReplyFields;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Turns one item of the policies API into kiri's terms. */
final class PolicyReplies {
  private PolicyReplies() {}

  /** Empty if it is for something other than tables. */
  static Optional<AccessPolicy> parse(ReplyFields policy) {
    if (!Set.of("", "TABLE").contains(policy.textOrEmpty("for_securable_type"))) {
      return Optional.empty();
    }
    AccessPolicy.Type type = switch (policy.textOrEmpty("policy_type")) {
      case "POLICY_TYPE_COLUMN_MASK" -> AccessPolicy.Type.MASK;
      case "POLICY_TYPE_ROW_FILTER" -> AccessPolicy.Type.FILTER;
      default -> AccessPolicy.Type.OTHER;
    };
    List<AccessPolicy.Match> matches = policy.objects("match_columns").stream()
        .map(match -> new AccessPolicy.Match(
            match.textOrEmpty("alias"), Redaction.text(match.textOrEmpty("condition"))))
        .toList();
    ReplyFields call = policy.objectOrEmpty(type.masks() ? "column_mask" : "row_filter");
    return Optional.of(new AccessPolicy(
        Redaction.text(policy.text("name")),
        type,
        policy.texts("to_principals").stream().sorted().toList(),
        policy.texts("except_principals").stream().sorted().toList(),
        Redaction.text(policy.textOrEmpty("when_condition")),
        matches,
        call.textOrEmpty("on_column"),
        AccessPolicy.call(
            call.textOrEmpty("function_name"),
            call.objects("using").stream()
                .map(argument -> textOf(argument, matches))
                .toList())));
  }

  /** An alias means nothing outside its policy, so a column goes by the condition that finds it. */
  private static String textOf(ReplyFields argument, List<AccessPolicy.Match> matches) {
    if (argument.has("constant")) {
      return argument.text("constant");
    }
    return matches.stream()
        .filter(match -> match.alias().equalsIgnoreCase(argument.textOrEmpty("alias")))
        .map(AccessPolicy.Match::condition)
        .findFirst()
        .orElse(argument.json().toString());
  }
}
