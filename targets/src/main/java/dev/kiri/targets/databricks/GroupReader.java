package dev.kiri.targets.databricks;

import static dev.kiri.executor.live.TargetException.unlessForbidden;

import dev.kiri.executor.live.TargetException;
import dev.kiri.executor.work.Workers;
import dev.kiri.planner.access.Groups;
import dev.kiri.planner.observed.Observed;
import dev.kiri.targets.http.Api;
import dev.kiri.targets.http.ApiResponse;
import dev.kiri.targets.http.ReplyFields;
import dev.kiri.targets.http.Urls;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/** Reads groups and their members through SCIM. */
record GroupReader(Api api, int concurrency) {
  private static final String ACCOUNT = "/api/2.0/account/scim/v2/";
  /** Shows only those who are assigned to the workspace. */
  private static final String WORKSPACE = "/api/2.0/preview/scim/v2/";

  private static final int A_PAGE = 1_000;

  /** @param complete false if it may have members besides these */
  private record Found(String name, List<String> users, List<String> groups, boolean complete) {
    boolean showsMembers() {
      return !users.isEmpty() || !groups.isEmpty();
    }
  }

  /** Sorted by name. */
  List<Observed.Group> read() {
    return unlessForbidden(() -> read(ACCOUNT), refusal -> {
      List<Observed.Group> assigned = unlessForbidden(() -> read(WORKSPACE), again -> List.of());
      if (assigned.stream().noneMatch(Observed.Group::listed)) {
        throw TargetException.forbidden(
            "listing groups and their members needs a workspace admin: " + refusal);
      }
      return assigned;
    });
  }

  private List<Observed.Group> read(String base) {
    Map<String, String> groups = namesById(base + "Groups", "displayName");
    Map<String, String> users = namesById(base + "Users", "userName");
    users.putAll(namesById(base + "ServicePrincipals", "applicationId"));
    Queue<Found> found = new ConcurrentLinkedQueue<>();
    try (Workers workers = new Workers(concurrency)) {
      // The account's listing of groups leaves out their members.
      groups.forEach((id, name) -> {
        if (!name.isEmpty() && !name.equalsIgnoreCase(Groups.EVERYONE)) {
          workers.submit(() ->
              group(base + "Groups/" + Urls.encode(id), name, users, groups).ifPresent(found::add));
        }
      });
      workers.await();
    }
    // To a caller who is not shown members, every group looks empty.
    boolean membersShow = found.stream().anyMatch(Found::showsMembers);
    Observed.Group everyone = new Observed.Group(
        Groups.EVERYONE,
        users.values().stream().filter(name -> !name.isEmpty()).sorted().toList(),
        List.of(),
        base.equals(ACCOUNT) && !users.isEmpty() && !users.containsValue(""));
    return Stream.concat(
            Stream.of(everyone),
            found.stream()
                .map(group -> new Observed.Group(
                    group.name(), group.users(), group.groups(), membersShow && group.complete())))
        .sorted(Comparator.comparing(Observed.Group::name))
        .toList();
  }

  /** Empty for a group of the workspace alone, which no grant can name. */
  private Optional<Found> group(
      String path, String name, Map<String, String> users, Map<String, String> groups) {
    ApiResponse answer = api.get(path);
    if (DatabricksAccess.isWithheld(answer)) {
      return Optional.of(new Found(name, List.of(), List.of(), false));
    }
    ReplyFields group = new ReplyFields("the group " + name, answer.orThrow());
    if (group.objectOrEmpty("meta").textOrEmpty("resourceType").equals("WorkspaceGroup")) {
      return Optional.empty();
    }
    List<ReplyFields> members = group.objects("members");
    // An identity provider may keep a group's members to itself.
    boolean complete = !members.isEmpty() || group.textOrEmpty("externalId").isEmpty();
    SortedSet<String> ownUsers = new TreeSet<>();
    SortedSet<String> ownGroups = new TreeSet<>();
    for (ReplyFields member : members) {
      String id = member.textOrEmpty("value");
      boolean isGroup =
          member.has("$ref") ? member.text("$ref").contains("Groups/") : groups.containsKey(id);
      String known = (isGroup ? groups : users).getOrDefault(id, "");
      if (known.isEmpty()) {
        complete = false;
      } else {
        (isGroup ? ownGroups : ownUsers).add(known);
      }
    }
    return Optional.of(new Found(name, List.copyOf(ownUsers), List.copyOf(ownGroups), complete));
  }

  /** A name is empty where the caller is shown only the id. */
  private Map<String, String> namesById(String path, String field) {
    Map<String, String> names = new HashMap<>();
    int start = 1;
    while (true) {
      String request =
          "%s?attributes=id,%s&startIndex=%s&count=%s".formatted(path, field, start, A_PAGE);
      ReplyFields page =
          new ReplyFields("principals", DatabricksAccess.unlessWithheld(api.get(request)));
      List<ReplyFields> items = page.objects("Resources");
      int before = names.size();
      items.forEach(item -> names.put(item.text("id"), item.textOrEmpty(field)));
      start += items.size();
      if (start > page.numberOr("totalResults", items.isEmpty() ? 0 : Long.MAX_VALUE)) {
        return names;
      }
      if (names.size() == before) {
        throw TargetException.forbidden("GET %s stops short of its total".formatted(request));
      }
    }
  }
}
