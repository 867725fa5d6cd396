package dev.kiri.targets.databricks;

import dev.kiri.planner.observed.Observed;
import dev.kiri.planner.observed.Redaction;
import dev.kiri.targets.http.Api;
import dev.kiri.targets.http.ApiResponse;
import dev.kiri.targets.http.Pages;
import dev.kiri.targets.http.ReplyFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Reads the governed tag definitions, which need no warehouse. */
final class TagPolicies {
  private static final String PATH = "/api/2.1/tag-policies?page_size=1000";

  private TagPolicies() {}

  /** None, with a word to the consumer, if the workspace lacks them or keeps them from kiri. */
  static List<Observed.TagPolicy> read(Api api, Consumer<String> onRefusal) {
    List<Observed.TagPolicy> policies = new ArrayList<>();
    ApiResponse first = api.get(PATH);
    if (first.status() == 403 || first.status() == 404) {
      onRefusal.accept(first.description());
      return policies;
    }
    Pages.follow(api, PATH, Optional.of(first.orThrow()), "tag_policies", json -> {
      ReplyFields policy = new ReplyFields("a tag policy", json);
      policies.add(new Observed.TagPolicy(
          policy.text("tag_key"),
          Redaction.text(policy.textOrEmpty("description")),
          policy.objects("values").stream()
              .map(value -> value.text("name"))
              .sorted()
              .toList()));
    });
    return policies;
  }
}
